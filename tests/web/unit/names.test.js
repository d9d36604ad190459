import assert from "node:assert/strict";
import { test } from "node:test";
import { abbreviations } from "../../../src/piramides/web/game/names.js";

test("a name is shortened by whole words, and never to another's", () => {
  const [one, other] = abbreviations(["María Guadalupe de Soto", "María Concepción"]);
  assert.deepEqual(one, [
    "María Guadalupe de Soto",
    "María Guadalupe",
    "María G. S.",
    "María G.",
    "M. 1",
  ]);
  assert.deepEqual(other, ["María Concepción", "María C.", "M. 2"]);
});
