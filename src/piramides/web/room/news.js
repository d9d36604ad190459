// Telling what changed between two states, in words for a screen reader and in sound.

import { announce } from "../core/announcer.js";
import { sound } from "../core/sounds.js";
import { language, say } from "../core/words.js";

/** @import { Narrator } from "../game/narrator.js" */

/**
 * @param {State | undefined} before
 * @param {State} now
 * @param {Narrator} narrator
 */
export function tellMoves(before, now, narrator) {
  if (!before) return;
  const fresh = now.moves.filter((turn) => turn.number > before.turns);
  for (const turn of fresh) {
    announce(narrator.turn(turn));
    if (turn.goal) announce(narrator.goal(turn));
    if (turn.goal && !(now.outcome && turn.number === now.turns)) announce(say("turn.falls"));
  }
  if (!fresh.length) return;
  const drawn = now.seat === null ? [] : now.hand.filter((id) => !before.hand.includes(id));
  for (const id of drawn) announce(say("page.drew", { card: narrator.card(id).name[language] }));
  sound(now.outcome ? "win" : now.built ? "goal" : "place");
}

/**
 * @param {State | undefined} before
 * @param {State} now
 * @param {string} prompt
 */
export function tellTurn(before, now, prompt) {
  if (before?.turns === now.turns && before.status === now.status) return;
  const isMine = now.turn !== null && now.mine.includes(now.turn);
  if (isMine || now.status !== "playing") announce(prompt);
  if (isMine && !now.one_device) sound("turn");
}

/**
 * @param {State | undefined} before
 * @param {State} now
 */
export function takeBackNews(before, now) {
  if (before && now.turns < before.turns) return say("page.take_back.done");
  const wasRefused = before?.take_back && !now.take_back && now.turns === before.turns;
  return wasRefused ? say("page.take_back.refused") : "";
}
