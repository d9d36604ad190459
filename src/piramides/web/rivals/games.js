// Starting games against rivals, and noting how they end.

import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { startRoom } from "../room/client.js";
import { keptGame } from "../store/games.js";
import { all, get, update } from "../store/tables.js";
import { counted, currentRival, rivalToOffer } from "./record.js";

export function results() {
  return counted(all("results"));
}

export function myRival() {
  return currentRival(results(), setup.levels, setup.childrens_level);
}

/**
 * @param {string} level
 * @returns {Action}
 */
export function playRival(level) {
  const run = () => startRoom({ seats: [{ kind: "human" }, { kind: "bot", level }] });
  const label = say("page.rival.play", { name: say(`rival.${level}.name`) });
  return { icon: "play", label, run, style: "primary" };
}

/**
 * The rival's level, if this device's one person plays against one rival, for the record.
 * @param {State | Summary} room
 */
export function rivalIn({ seats, mine, is_practice }) {
  const other = seats.length === 2 && mine.length === 1 ? seats[1 - mine[0]] : undefined;
  return other?.level && !other.stand_in && !is_practice ? other.level : undefined;
}

/**
 * Keeps the result of a game against a rival, once it has ended. A stopped game is a loss.
 * @param {State | Summary} room
 */
export async function noteResult(room) {
  const [{ id, ending, mine }, level] = [room, rivalIn(room)];
  if (!ending || !level || get("results", ending.id)) return;
  const [won, helped] = [ending.winner === mine[0], Boolean(keptGame(id)?.helped)];
  const result = { id: ending.id, room: id, level, won, helped, at: 1000 * ending.at };
  await update("results", ending.id, (old) => old ?? result);
}

/** @param {Ending | null} ending */
export function offerAfter(ending) {
  const result = ending && get("results", ending.id);
  const level = result && rivalToOffer(results(), result, setup.levels);
  return result && level ? { level, isHarder: result.won } : undefined;
}
