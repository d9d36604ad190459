// Puzzles from the player's own games. An id holds the whole puzzle, and ends with the time at
// which its game ended, in seconds. It is due from the next day.

import { today } from "../core/files.js";
import { all, update } from "../store/tables.js";

/** @param {string} id */
export function isOwn(id) {
  return id.startsWith("own-");
}

/**
 * Keeps those that are new. A game that is played on can find its original's again.
 * @param {string[]} ids As the backend gives them, with no time.
 * @param {number} endedAt
 */
export async function keepOwnPuzzles(ids, endedAt) {
  for (const found of ids) {
    if (all("puzzles").some(({ id }) => id.startsWith(`${found}-`))) continue;
    const id = `${found}-${Math.floor(endedAt)}`;
    await update("puzzles", id, (old) => old ?? { id, stars: 0, hadAHint: false });
  }
}

/** Lists those that are due, unsolved ones first and then the newest, and counts the rest. */
export function ownPuzzles() {
  const kept = all("puzzles").filter(({ id }) => isOwn(id));
  const due = kept
    .filter(({ id }) => new Date(timeOf(id)).toLocaleDateString("sv") < today())
    .sort(
      (one, other) =>
        Math.sign(one.stars) - Math.sign(other.stars) || timeOf(other.id) - timeOf(one.id),
    );
  return { due, coming: kept.length - due.length };
}

/** @param {string} id The one on screen. */
export function nextOwnPuzzle(id) {
  return ownPuzzles().due.find((one) => one.id !== id && !one.stars)?.id;
}

/** @param {string} id */
function timeOf(id) {
  return 1000 * Number(/-(\d{1,12})$/.exec(id)?.[1] ?? 0);
}
