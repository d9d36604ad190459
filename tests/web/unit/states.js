// States and screens for the reducer's tests.

import { INITIAL, canShowNext, reduce } from "../../../src/piramides/web/room/reducer.js";

const PERSON = { kind: "human", name: "", level: null, stand_in: false };

/** Two people on two devices, seen by seat 0. Its version follows its number of turns. */
export function state(turns, changes = {}) {
  return {
    kind: "table",
    version: turns + 1,
    status: "playing",
    turns,
    turn: turns % 2,
    seat: 0,
    mine: [0],
    seats: [PERSON, PERSON],
    hand: ["taxi", "bee", "frog"],
    hands: null,
    legal_moves: turns % 2 ? [] : ["r3-t"],
    lifts: {},
    unformed: [],
    moves: [{ seat: (turns + 1) % 2 }],
    built: null,
    outcome: null,
    take_back: null,
    options: {},
    news: [],
    phrases: [],
    host_candidates: [],
    ...changes,
  };
}

/** Two people on one device. */
export function shared(turns, changes = {}) {
  return state(turns, { seat: null, mine: [0, 1], hand: [], legal_moves: [], ...changes });
}

export const pushed = (state, isTheTruth = false) => ({ type: "stateArrived", state, isTheTruth });

/** Applies events as the session does. Each screen is frozen, so a reducer that mutates throws. */
export function after(screen, ...events) {
  for (const event of events) {
    screen = reduce(frozen(screen), event);
    while (canShowNext(screen)) {
      screen = reduce(frozen(screen), { type: "nextStateShown", isVisible: true });
    }
  }
  return screen;
}

export function showing(first) {
  return after(INITIAL, { type: "deckLoaded", deck: [] }, pushed(first, true));
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
