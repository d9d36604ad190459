// What follows from the room screen's state. These are pure, like the reducer.

/** @import { RoomScreen } from "./reducer.js" */

/** @param {State} state */
export function isMyTurn({ turn, mine }) {
  return turn !== null && mine.includes(turn);
}

/**
 * Whether one of several people on this device is to move, and has yet to be given their cards.
 * @param {RoomScreen} screen
 */
export function isCurtainDown({ state, revealed, isCelebrating }) {
  return Boolean(state && isMyTurn(state) && state.mine.length > 1 && !revealed && !isCelebrating);
}

/**
 * The cards to draw under the table, or null if no hand may be shown.
 * @param {RoomScreen} screen
 */
export function visibleHand({ state, revealed }) {
  if (!state || state.turn === null) return null;
  const own = revealed ?? state;
  return own.seat === null ? (state.hands?.[state.turn] ?? null) : own.hand;
}

/**
 * The game as the stage should draw it: with the visible hand, and moves only if one can be made.
 * @param {RoomScreen} screen
 * @param {State} state
 * @returns {Scene}
 */
export function visibleScene(screen, state) {
  const canMove = isMyTurn(state) && !screen.isCelebrating;
  const none = { legal_moves: [], lifts: [], unformed: [] };
  const { legal_moves, lifts, unformed } = canMove ? (screen.revealed ?? state) : none;
  return { ...state, hand: visibleHand(screen) ?? [], legal_moves, lifts, unformed };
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
 * The other people whose devices are not there.
 * @param {RoomScreen} screen
 */
export function awaySeats({ state, presence }) {
  if (!state || !presence) return [];
  const people = state.seats.flatMap((seat, number) => (seat.kind === "human" ? [number] : []));
  return people.filter((seat) => !presence.present.includes(seat) && !state.mine.includes(seat));
}
