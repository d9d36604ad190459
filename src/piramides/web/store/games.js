// The rooms that this device has a place in. No token is erased unless its room is deleted.

import { randomText } from "../core/random.js";
import { all, get, update } from "./tables.js";

/** @param {string} room */
export function keptGame(room) {
  return get("games", room);
}

/** Those not known to have ended come first, and then the latest. */
export function keptGames() {
  return all("games").sort(
    (one, other) => Number(one.hasEnded ?? 0) - Number(other.hasEnded ?? 0) || other.at - one.at,
  );
}

/**
 * @param {string} room
 * @param {BackendName} backend
 * @param {(game: KeptGame) => Partial<KeptGame>} changes
 */
function changeOrAdd(room, backend, changes) {
  return update("games", room, (game = { room, backend, tokens: [], lostTokens: [], at: 0 }) => ({
    ...game,
    ...changes(game),
    at: Date.now(),
  }));
}

/**
 * @param {string} room
 * @param {BackendName} backend
 * @param {string} token
 */
export function keepToken(room, backend, token) {
  return changeOrAdd(room, backend, ({ tokens, lostTokens }) => ({
    tokens: [token, ...tokens.filter((one) => one !== token)],
    lostTokens: lostTokens.filter((one) => one !== token),
    request: undefined,
    name: undefined,
  }));
}

/**
 * @param {string} room
 * @param {string} token One that the room has refused.
 */
export function loseToken(room, token) {
  return update("games", room, (game) => {
    if (!game?.tokens.includes(token)) return game;
    const tokens = game.tokens.filter((one) => one !== token);
    return { ...game, tokens, lostTokens: [token, ...game.lostTokens] };
  });
}

/**
 * Returns an id that stays the same until a token arrives, so that a retry gets the same seat.
 * @param {string} room
 * @param {BackendName} backend
 * @param {string} [name] That of a join.
 */
export async function requestIdFor(room, backend, name) {
  await changeOrAdd(room, backend, ({ request = randomText(32) }) => ({ request, name }));
  return keptGame(room)?.request;
}

/**
 * Updates what is known of a room, if this browser has anything to do with it.
 * @param {string} room
 * @param {Partial<KeptGame>} changes
 */
export function noteGame(room, changes) {
  return update("games", room, (game) => game && { ...game, ...changes });
}

/** @param {string} room */
export function forgetGame(room) {
  return update("games", room, () => undefined);
}
