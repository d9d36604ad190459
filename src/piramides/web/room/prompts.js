// The sentences under the table, from the room screen's state.

import { say } from "../core/words.js";
import { isCurtainDown, isMyTurn, visibleScene } from "./selectors.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomScreen } from "./reducer.js" */

/**
 * Says whose turn it is, or how the game ended.
 * @param {RoomScreen} screen
 * @param {State} state
 * @param {Narrator} narrator
 */
export function turnPrompt(screen, state, narrator) {
  const { turn, mine } = state;
  if (turn === null) return state.outcome ? narrator.outcome(state) : say("page.stopped");
  if (screen.isCelebrating) return narrator.goal(state.moves[state.moves.length - 1]);
  const name = narrator.name(turn);
  if (isCurtainDown(screen) && !state.options.open_hands)
    return say("page.curtain.prompt", { name });
  if (!isMyTurn(state)) return say("page.turn.of", { name });
  if (visibleScene(screen, state).legal_moves.includes("pass")) return say("page.turn.must_pass");
  if (state.turns < state.seats.length) return say("page.turn.first");
  return say(mine.length > 1 ? "page.turn.of" : "page.turn.yours", { name });
}

/** @param {RoomScreen} screen */
export function noticeText({ notice }) {
  return !notice ? "" : "key" in notice ? say(notice.key) : notice.text;
}
