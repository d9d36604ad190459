// Telling what has changed on the room screen, in words for a screen reader and in sound.

import { announce } from "../core/announcer.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { limitNews } from "../game/limit.js";
import { nearInWords, nearWinners } from "../game/score.js";
import { turnPrompt } from "./prompts.js";
import { isAskedToTakeBack, isMyTurn } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomScreen } from "./reducer.js" */

/**
 * @param {RoomScreen} before
 * @param {RoomScreen} now
 * @param {Narrator} narrator
 */
export function announceChanges(before, now, narrator) {
  const [was, state] = [before.state, now.state];
  if (!state) return;
  if (was) announceMoves(was, state, narrator);
  if (isAskedToTakeBack(state) && !(was && isAskedToTakeBack(was))) sound("ask");
  const hasStarted = was?.status === "waiting" && state.status === "playing";
  if (hasStarted) announce(say("page.started"));
  const isNewTurn = was?.turns !== state.turns || was.status !== state.status;
  if (state.status === "waiting" || now.isCelebrating) return;
  if (!isNewTurn && !before.isCelebrating) return;
  if (isMyTurn(state) || state.status !== "playing") announce(turnPrompt(now, state, narrator));
  if (hasStarted) sound("start");
  else if (isMyTurn(state) && !state.one_device) sound("turn");
}

/**
 * @param {State} before
 * @param {State} now
 * @param {Narrator} narrator
 */
function announceMoves(before, now, narrator) {
  const fresh = [...now.moves].filter((turn) => turn.number > before.turns);
  for (const turn of fresh) {
    announce(narrator.turn(turn));
    if (!("goal" in turn) || !turn.goal) continue;
    announce(narrator.goal(turn));
    if (!(now.outcome && turn.number === now.turns)) announce(say("turn.falls"));
  }
  if (!fresh.length) return;
  const wasNear = nearWinners(before.scores).map((near) => nearInWords(near, narrator));
  const leader = now.kind === "table" ? now.limit?.leader : null;
  for (const near of nearWinners(now.scores))
    if (!wasNear.includes(nearInWords(near, narrator)))
      announce(nearInWords(near, narrator, leader));
  for (const line of limitNews(before, now, narrator)) announce(line);
  const drawn = narrator.you === null ? [] : now.hand.filter((id) => !before.hand.includes(id));
  for (const id of drawn) announce(say("page.drew", { card: narrator.cardName(id) }));
  if (now.outcome || (now.kind === "table" && now.built)) sound(now.outcome ? "win" : "goal");
}
