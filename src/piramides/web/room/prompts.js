// The sentences that say whose turn it is, from the room screen's state.

import { say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { curtainSeat, isAskedToTakeBack, isMyTurn, visibleScene } from "./selectors.js";

/** @import { RoomScreen } from "./reducer.js" */

/** @param {RoomScreen} screen */
export function narratorOf({ state, deck, isCovered }) {
  return state && deck && new Narrator(state.seats, deck, isCovered ? null : state.seat);
}

/**
 * Says whose turn it is, or how the game ended.
 * @param {RoomScreen} screen
 * @param {State} state
 * @param {Narrator} narrator
 */
export function turnPrompt(screen, state, narrator) {
  if (state.kind === "cards" || state.turn === null)
    return state.outcome ? narrator.outcome(state) : say("page.stopped");
  if (screen.isCelebrating) return narrator.goal(state.moves[state.moves.length - 1]);
  const { turn } = state;
  const name = narrator.player(turn);
  if (curtainSeat(screen) === turn && !state.options.open_hands)
    return say("page.curtain.prompt", { name });
  const whose = say(turn === narrator.you ? "page.turn.yours" : "page.turn.of", { name });
  if (!isMyTurn(state)) return whose;
  if (screen.isMoveSlow) return `${whose}. ${say("page.turn.sending")}`;
  if (visibleScene(screen, state).passing) return `${whose}. ${say("page.turn.must_pass")}`;
  return state.turns === 0 ? `${whose}. ${say("page.turn.first")}` : whose;
}

/**
 * Says why this device cannot move now. With nothing to say, it can, or will in a moment.
 * @param {RoomScreen} screen
 * @param {State} state
 * @param {Narrator} narrator
 */
export function whyNoMove(screen, state, narrator) {
  if (state.turn === null) return say("error.game_over");
  if (screen.moveUnderWay) return say("page.turn.sending");
  if (!isMyTurn(state)) return say("page.turn.wait", { name: narrator.player(state.turn) });
  if (curtainSeat(screen) !== null && !state.options.open_hands) return say("page.curtain.first");
}

/**
 * The tab's title, which calls a player who is in another tab.
 * @param {State} state
 */
export function tabTitle(state) {
  if (state.status !== "playing" || !state.mine.length) return "Pirámides";
  if (isAskedToTakeBack(state)) return say("page.title.asked");
  if (isMyTurn(state)) return say("page.turn.title");
  return state.turns === 0 && !state.one_device ? say("page.title.started") : "Pirámides";
}

/**
 * The wins at this table so far, once there has been more than this game.
 * @param {RoomScreen} screen
 * @param {Narrator} narrator
 */
export function runningScore({ score }, narrator) {
  if (!score?.games) return "";
  const seated = [...score.wins.entries()].filter(([seat]) => narrator.seats[seat].kind !== "open");
  const wins = seated.map(([seat, count]) => `${narrator.label(seat)} ${count}`).join(" · ");
  return say("page.running_score", { count: score.games, wins });
}
