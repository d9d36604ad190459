// Moving into the store what earlier releases kept in local storage, and in a database of images.

import { PREFIX, forget, recall, remember, rememberedNames } from "../core/memory.js";
import { addContents } from "./contents.js";
import { KEYS, resultOf } from "./database.js";
import { checked, fromLocalStorage, upgradedPreferences } from "./formats.js";
import { SMALL_TABLES, update } from "./tables.js";

const OLD_IMAGES = `${PREFIX}images`;

/** @param {string[]} names Those in local storage. They are erased only once their copy is safe. */
export async function migrate(names) {
  const memory = Object.fromEntries(rememberedNames().map((name) => [name, recall(name)]));
  for (const [name, value] of Object.entries(upgradedPreferences(memory))) remember(name, value);
  const old = fromLocalStorage(memory);
  try {
    const { contents } = checked({ ...old, images: await oldImages() });
    await addContents(contents);
    const isDeckKept = (/** @type {string} */ name) =>
      contents.decks.some(({ id }) => name === `deck:${id}`);
    names.filter((name) => !name.startsWith("deck:") || isDeckKept(name)).forEach(forget);
    indexedDB.deleteDatabase(OLD_IMAGES);
  } catch {
    // The store is full or blocked. This tab still gets the records, and the next start tries again.
    const { contents } = checked(old);
    for (const name of SMALL_TABLES) {
      for (const record of /** @type {any[]} */ (contents[name]))
        await update(name, record[KEYS[name]], (kept) => kept ?? record);
    }
  }
}

async function oldImages() {
  const database = await resultOf(indexedDB.open(OLD_IMAGES));
  try {
    if (!database.objectStoreNames.contains("items")) return [];
    return await resultOf(database.transaction("items").objectStore("items").getAll());
  } finally {
    database.close();
  }
}
