// The one file that saves and restores everything that this browser keeps.

import { Refusal, storedGames } from "../backend/index.js";
import { allImages, keepImages } from "../decks/images.js";
import { isStorageBlocked, recall, remember, rememberedNames } from "./memory.js";
import { isObject, merged } from "./merge.js";
import { say } from "./words.js";

/** @import { OwnImage } from "../decks/images.js" */

const FORMAT = "piramides-backup";
const VERSION = 1;
/** These are about this browser, not about the player. */
const LEFT_OUT = ["unfinished-starts"];

export async function backupFile() {
  const names = rememberedNames().filter((name) => !LEFT_OUT.includes(name));
  const memory = Object.fromEntries(names.map((name) => [name, recall(name)]));
  const [events, images] = [await storedGames?.all(), await allImages()];
  const content = { format: FORMAT, version: VERSION, memory, events, images };
  return new Blob([JSON.stringify(content)], { type: "application/json" });
}

/**
 * Adds what a file holds to what is here. Counts its games, and those that differ from ours.
 * @param {Blob} file
 */
export async function restore(file) {
  const { memory, events = [], images = [] } = await read(file);
  await keepImages(images);
  const differing = await storedGames?.merge(events);
  for (const [name, value] of Object.entries(memory)) remember(name, merged(recall(name), value));
  if (isStorageBlocked()) throw new Refusal("storage_blocked", say("error.storage_blocked"));
  return { count: new Set(events.map(({ room }) => room)).size, differing };
}

/**
 * @param {Blob} file
 * @returns {Promise<{memory: object, events?: StoredEvent[], images?: OwnImage[]}>}
 */
async function read(file) {
  const refusal = (/** @type {string} */ why) => new Refusal(why, say(`page.backup.${why}`));
  let content;
  try {
    content = JSON.parse(await file.text());
  } catch {
    throw refusal("unreadable");
  }
  if (content?.format !== FORMAT) throw refusal("not_one");
  if (content.version > VERSION) throw refusal("too_new");
  const { memory, events = [], images = [] } = content;
  const isEvent = (/** @type {any} */ one) =>
    typeof one?.room === "string" && Number.isInteger(one.version) && typeof one.body === "string";
  const isImage = (/** @type {any} */ one) =>
    typeof one?.id === "string" && typeof one.jpeg === "string";
  if (!Array.isArray(images) || !images.every(isImage)) throw refusal("unreadable");
  const areRooms = isObject(memory) && Object.values(memory.rooms ?? {}).every(isObject);
  if (!areRooms || !Array.isArray(events) || !events.every(isEvent)) throw refusal("unreadable");
  return content;
}
