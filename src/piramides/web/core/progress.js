// The player's progress, which this browser keeps: games against rivals, and puzzles' stars.

import { recall, remember } from "./memory.js";

/** @import { RivalGame } from "../rivals/record.js" */

/** @returns {{version: number, games: Record<string, RivalGame>, stars: Record<string, number>}} */
export function progress() {
  return { version: 1, games: {}, stars: {}, ...recall("progress") };
}

/**
 * Games are kept by room, so that a reload or a restored backup cannot count one twice.
 * @param {string} room
 * @param {RivalGame} game
 */
export function keepGame(room, game) {
  const kept = progress();
  remember("progress", { ...kept, games: { ...kept.games, [room]: game } });
}

/**
 * @param {string} puzzle
 * @param {number} stars Kept if they are the best so far.
 */
export function keepStars(puzzle, stars) {
  const kept = progress();
  const best = Math.max(stars, kept.stars[puzzle] ?? 0);
  remember("progress", { ...kept, stars: { ...kept.stars, [puzzle]: best } });
}
