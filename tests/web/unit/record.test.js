import assert from "node:assert/strict";
import { test } from "node:test";
import {
  currentRival,
  recordAgainst,
  rivalToOffer,
} from "../../../src/piramides/web/rivals/record.js";

const LEVELS = ["a", "b", "c"];
const games = (...results) =>
  results.map(([level, won, rest], at) => ({ level, won, at, seat: 0, onLadder: 1, ...rest }));
const offerAfter = (played) => rivalToOffer(played, played.at(-1), LEVELS);

test("a win moves you up, as far as the top, and other games move nothing", () => {
  assert.equal(currentRival([], LEVELS), undefined);
  assert.equal(currentRival(games(["a", 1], ["c", 1, { onLadder: 0 }]), LEVELS), "b");
  assert.equal(currentRival(games(["a", 1], ["b", 0]), LEVELS), "b");
  assert.equal(currentRival(games(["c", 1]), LEVELS), "c");
});

test("a win offers the next rival, and two losses in a row a gentler one", () => {
  assert.equal(offerAfter(games(["b", 1])), "c");
  assert.equal(offerAfter(games(["b", 0])), undefined);
  assert.equal(offerAfter(games(["b", 0], ["b", 1], ["b", 0])), undefined);
  assert.equal(offerAfter(games(["b", 0], ["b", undefined], ["b", 0])), "a");
  assert.equal(offerAfter(games(["a", 0], ["a", 0])), undefined);
});

test("a record counts helped wins, and leaves unfinished games out", () => {
  const played = games(["a", 1, { helped: 1 }], ["a", 1], ["a", 0, { helped: 1 }], ["a"], ["b", 1]);
  assert.deepEqual(recordAgainst(played, "a"), { wins: 2, helped: 1, losses: 1 });
});
