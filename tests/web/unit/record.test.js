import assert from "node:assert/strict";
import { test } from "node:test";
import {
  counted,
  currentRival,
  recordAgainst,
  rivalToOffer,
} from "../../../src/piramides/web/rivals/record.js";

const LEVELS = ["a", "b", "c"];
const games = (...results) =>
  results.map(([level, won, rest], at) => ({ level, won, at, room: `r${at}`, ...rest }));
const offerAfter = (played) => rivalToOffer(played, played.at(-1), LEVELS);

const rivalAfter = (...results) => currentRival(games(...results), LEVELS, "a");

test("a win moves you up, as far as the top, and two losses in a row one step down", () => {
  assert.equal(rivalAfter(), "a");
  assert.equal(rivalAfter(["a", 1], ["b", 0]), "b");
  assert.equal(rivalAfter(["c", 1]), "c");
  assert.equal(rivalAfter(["b", 1], ["c", 0], ["c", 0]), "b");
});

test("games against an easier rival, and losses to a harder one, move nothing", () => {
  assert.equal(rivalAfter(["b", 1], ["a", 1]), "c");
  assert.equal(rivalAfter(["b", 1], ["a", 0], ["a", 0]), "c");
  assert.equal(rivalAfter(["a", 1], ["c", 0], ["c", 0]), "b");
});

test("a result from before endings had ids is not counted again when its game is opened", () => {
  const old = { room: "r", isOld: true };
  const kept = games(["a", 1, old], ["a", 1, old], ["a", 1, { room: "r" }], ["a", 0, old]);
  assert.deepEqual(recordAgainst(counted(kept), "a"), { wins: 1, helped: 0, losses: 1 });
});

test("a win offers the next rival, and two losses in a row a gentler one", () => {
  assert.equal(offerAfter(games(["b", 1])), "c");
  assert.equal(offerAfter(games(["b", 0])), undefined);
  assert.equal(offerAfter(games(["b", 0], ["b", 1], ["b", 0])), undefined);
  assert.equal(offerAfter(games(["b", 0], ["a", 1], ["b", 0])), "a");
  assert.equal(offerAfter(games(["a", 0], ["a", 0])), undefined);
});

test("a record counts helped wins", () => {
  const played = games(["a", 1, { helped: 1 }], ["a", 1], ["a", 0, { helped: 1 }], ["b", 1]);
  assert.deepEqual(recordAgainst(played, "a"), { wins: 2, helped: 1, losses: 1 });
});
