// What follows from the room screen's state. These are pure, like the reducer.

/** @import { RoomScreen } from "./reducer.js" */

export const NO_MOVES = { legal_moves: [], lifts: {}, exchanges: {}, passing: null, unformed: [] };

/** @param {State | Summary} room */
export function isMyTurn({ turn, mine }) {
  return turn !== null && mine.includes(turn);
}

/**
 * Whether one person plays against bots.
 * @param {State} state
 */
export function isSolo({ seats, mine }) {
  return (
    mine.length === 1 &&
    seats.filter(({ kind, stand_in }) => kind !== "bot" || stand_in).length === 1
  );
}

/** @param {State} state */
export function isAskedToTakeBack(state) {
  return state.kind === "table" && state.take_back?.agreed === false && state.mine.length > 0;
}

/**
 * The seat whose cards wait behind a curtain, if any: that of whoever is to move on a shared
 * device, or the last one left on a device that was shared.
 * @param {RoomScreen} screen
 */
export function curtainSeat({ state, revealed, isCelebrating, isCovered }) {
  if (!state || state.turn === null || revealed || isCelebrating) return null;
  if (state.mine.length === 1) return isCovered ? state.seat : null;
  return isMyTurn(state) && !state.seats[state.turn].stand_in ? state.turn : null;
}

/**
 * The seat that everyone is looking at: the one that has just scored or won, or the one on turn.
 * @param {RoomScreen} screen
 */
export function spotlight({ state, isCelebrating }) {
  if (!state) return null;
  return isCelebrating
    ? state.moves[state.moves.length - 1].seat
    : (state.outcome?.winner ?? state.turn);
}

/**
 * The cards to draw under the table, or null if no hand may be shown.
 * @param {RoomScreen} screen
 */
export function visibleHand(screen) {
  const { state, revealed, isCovered } = screen;
  if (!state || state.turn === null || (isCovered && state.mine.length === 1)) return null;
  const own = revealed ?? state;
  return own.seat === null ? (state.hands?.[Number(spotlight(screen))] ?? null) : own.hand;
}

/**
 * The game as the stage should draw it: with the visible hand, and moves only if one can be made.
 * @param {RoomScreen} screen
 * @param {TableState} state
 * @returns {TableScene}
 */
export function visibleScene(screen, state) {
  const canMove = isMyTurn(state) && !screen.isCelebrating && curtainSeat(screen) === null;
  const own = screen.revealed ?? state;
  const { legal_moves, lifts, exchanges, passing, unformed } = canMove ? own : NO_MOVES;
  const visible = visibleHand(screen);
  const [hand, exchanged] = visible ? [visible, own.exchanged] : [[], []];
  return { ...state, hand, exchanged, legal_moves, lifts, exchanges, passing, unformed };
}

/**
 * The cards of the visible hand that were drawn less than a round ago.
 * @param {RoomScreen} screen
 */
export function freshCards({ state, revealed, drawnOn }) {
  const own = revealed ?? state;
  if (!own || own.seat === null) return [];
  const turnOf = drawnOn[own.seat] ?? {};
  return own.hand.filter((id) => own.turns - turnOf[id] < own.seats.length);
}

/**
 * The other people whose devices are not there, in a game that expects them.
 * @param {RoomScreen} screen
 */
export function awaySeats({ state, presence }) {
  if (!state || !presence || state.is_over_days) return [];
  const people = state.seats.flatMap((seat, number) => (seat.kind === "human" ? [number] : []));
  return people.filter((seat) => !presence.present.includes(seat) && !state.mine.includes(seat));
}
