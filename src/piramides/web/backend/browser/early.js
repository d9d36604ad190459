// Resuming a game while Python is still starting. With each event, Python has stored a glimpse:
// the room as this device sees it, legal moves included. One of those can be stored from here.

import { say } from "../../core/words.js";
import { troubleOf } from "../../store/database.js";
import { Refusal } from "../refusal.js";
import { appendEarly, glimpseOf } from "./events.js";

const NO_MOVES = { legal_moves: [], lifts: {}, exchanges: {}, passing: null, unformed: [] };

/** The glimpse on screen, until Python is heard. @type {{glimpse?: Glimpse} | undefined} */
let showing;

/**
 * Shows a room's glimpse, if it has one. Returns the function to call once it is of no more use.
 * @param {string} room
 * @param {RoomListener} listener
 */
export function showEarly(room, listener) {
  /** @type {typeof showing} */
  const own = (showing = {});
  glimpseOf(room).then(
    (glimpse) => {
      if (showing !== own || !glimpse) return;
      own.glimpse = glimpse;
      listener.state(glimpse.state, true);
    },
    () => {}, // Python will say what is wrong with the storage.
  );
  return () => {
    if (showing === own) showing = undefined;
  };
}

/**
 * Answers a call from the glimpse on screen. With no answer, the call must wait for Python.
 * @param {CallName} name
 * @param {any} body
 * @param {CallOptions} options
 */
export async function answerEarly(name, body, { room, seat }) {
  const shown = showing;
  if (!shown?.glimpse || shown.glimpse.state.id !== room) return;
  const { glimpse } = shown;
  const { own, deck } = glimpse;
  if (name === "get_the_deck") return deck;
  if (!own) return;
  if (name === "get_the_state" && seat === own.seat) return own;
  if (name !== "make_a_move" || body.version !== own.version) return;
  if (!own.legal_moves.includes(body.move) || glimpse.next === null) return;
  const after = glimpseAfter(glimpse, own, body.move);
  const isStored = await appendEarly(glimpse, body.move, after).catch((error) => {
    throw new Refusal(troubleOf(error), say(`error.${troubleOf(error)}`));
  });
  if (!isStored) return; // The game has changed meanwhile, and Python will say so.
  // If Python has just been heard, its state after this move must not be taken for a repeat.
  return showing === shown ? (shown.glimpse = after).state : glimpse.state;
}

/**
 * Shows what a move plainly does, and passes the turn. Python adds the rest, such as a goal.
 * @param {Glimpse} glimpse
 * @param {TableState} own
 * @param {string} move
 * @returns {Glimpse}
 */
function glimpseAfter({ state, next, deck }, { lifts, exchanges }, move) {
  let { towers } = state;
  for (const [piece, landings] of Object.entries(lifts)) {
    const landing = landings.find((one) => one.move === move);
    if (landing) towers = restacked(towers, piece, landing.onto);
  }
  const hand = state.hand.filter((card) => exchanges[card] !== move);
  const changes = { version: state.version + 1, turn: next, towers, hand, ...NO_MOVES };
  return { state: { ...state, ...changes }, own: null, next: null, deck };
}

/**
 * @param {Tower[]} towers
 * @param {Piece} piece
 * @param {Piece | null} onto
 */
function restacked(towers, piece, onto) {
  const lifted = towers.flatMap((one) =>
    one.includes(piece) ? one.slice(one.indexOf(piece)) : [],
  );
  const left = towers.map((tower) => tower.filter((one) => !lifted.includes(one)));
  const all = onto
    ? left.map((tower) => (tower.includes(onto) ? [...tower, ...lifted] : tower))
    : [...left, lifted];
  return all.filter((tower) => tower.length);
}
