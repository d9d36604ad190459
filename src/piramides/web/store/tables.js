// The small tables, kept in memory so that reading never waits. A change shows there only once it
// is on disk, and then in every tab. The window gets a `stored` event for each.

import { recallInTab, rememberInTab } from "../core/memory.js";
import { DATABASE, KEYS, resultOf, transact } from "./database.js";

/** @type {(keyof SmallTables)[]} */
export const SMALL_TABLES = ["games", "results", "puzzles", "decks"];

/** @type {Record<string, Record<string, any>>} */
const saved = Object.fromEntries(SMALL_TABLES.map((name) => [name, {}]));
/**
 * What the browser refused to store. The tab's history keeps it, which survives a reload.
 * @type {Record<string, Record<string, any>>}
 */
const unsaved = recallInTab("unsaved") ?? {};
addEventListener("hashchange", () => hasUnsaved() && rememberInTab("unsaved", unsaved));

const otherTabs = new BroadcastChannel(`${DATABASE} tables`);
otherTabs.onmessage = (/** @type {MessageEvent} */ { data }) => void loadTables(data);

/** Reads tables from the disk. Where storage is blocked, they stay as they are. */
export async function loadTables(names = SMALL_TABLES) {
  await transact(names, "readonly", async (tables) => {
    for (const name of names) {
      const records = await resultOf(tables[name].getAll());
      saved[name] = Object.fromEntries(records.map((one) => [one[KEYS[name]], one]));
    }
  }).catch(() => {});
  dispatchEvent(new Event("stored"));
}

/** Has every tab read the tables again, after a transaction that did not go through `update`. */
export function reloadEverywhere() {
  otherTabs.postMessage(SMALL_TABLES);
  return loadTables();
}

export function hasUnsaved() {
  return Object.values(unsaved).some((records) => Object.keys(records).length > 0);
}

/**
 * @template {keyof SmallTables} Name
 * @param {Name} name
 * @returns {SmallTables[Name][]}
 */
export function all(name) {
  return Object.values({ ...saved[name], ...unsaved[name] }).filter(Boolean);
}

/**
 * @template {keyof SmallTables} Name
 * @param {Name} name
 * @param {string} key
 * @returns {SmallTables[Name] | undefined}
 */
export function get(name, key) {
  const holder = [unsaved[name], saved[name]].find((one) => one && Object.hasOwn(one, key));
  return holder?.[key];
}

/**
 * Changes one record in a transaction, so that no other tab's change is undone.
 * @template {keyof SmallTables} Name
 * @param {Name} name
 * @param {string} key
 * @param {(old: SmallTables[Name] | undefined) => SmallTables[Name] | undefined} change
 *   Returning nothing removes the record.
 */
export async function update(name, key, change) {
  let hasChanged = true;
  try {
    saved[name][key] = await transact([name], "readwrite", async ({ [name]: table }) => {
      const old = await resultOf(table.get(key));
      const record = change(unsaved[name]?.[key] ?? old);
      hasChanged = JSON.stringify(record) !== JSON.stringify(old);
      if (hasChanged && record) table.put(record);
      else if (hasChanged) table.delete(key);
      return record;
    });
    delete unsaved[name]?.[key];
    if (hasChanged) otherTabs.postMessage([name]);
  } catch {
    unsaved[name] = { ...unsaved[name], [key]: change(get(name, key)) };
    rememberInTab("unsaved", unsaved);
  }
  if (hasChanged) dispatchEvent(new Event("stored"));
}

/** Asks the browser not to erase the store when space runs short. It may refuse. */
export function askToKeep() {
  navigator.storage?.persist?.();
}
