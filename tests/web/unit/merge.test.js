import assert from "node:assert/strict";
import { test } from "node:test";
import { merged } from "../../../src/piramides/web/core/merge.js";

const here = { name: "Ana", rooms: { a: { token: "1", at: 5 } }, wins: 2 };
const saved = { name: "Luis", rooms: { a: { token: "1", at: 3 }, b: { token: "2" } }, wins: 4 };

test("a backup adds to what is here, and replaces nothing", () => {
  assert.deepEqual(merged(here, saved), {
    name: "Ana",
    rooms: { a: { token: "1", at: 5 }, b: { token: "2" } },
    wins: 4,
  });
  assert.deepEqual(merged(null, saved), saved);
});

test("restoring twice is restoring once", () => {
  assert.deepEqual(merged(merged(here, saved), saved), merged(here, saved));
});
