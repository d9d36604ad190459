// The number on the app's icon: how many games wait for this player while other people do too.

import { recall, remember } from "../core/memory.js";

const NAME = "awaited-in";

/** @param {State | Summary} room */
export function isAwaited({ turn, mine, seats }) {
  const hasCompany = seats.some(({ kind }, seat) => kind === "human" && !mine.includes(seat));
  return turn !== null && mine.includes(turn) && hasCompany;
}

/**
 * @param {string} room
 * @param {boolean} isAwaitedThere
 */
export function noteWhoseTurn(room, isAwaitedThere) {
  const rooms = new Set(/** @type {string[]} */ (recall(NAME) ?? []));
  if (rooms.has(room) !== isAwaitedThere) {
    if (!rooms.delete(room)) rooms.add(room);
    remember(NAME, [...rooms]);
  }
  // A push may have changed it since.
  if ("setAppBadge" in navigator) navigator.setAppBadge(rooms.size).catch(() => {});
}
