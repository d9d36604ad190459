// The one file that saves and restores everything that this browser keeps.

import { Refusal } from "../backend/index.js";
import { OLD_NAME, recall, remember, rememberedNames } from "../core/memory.js";
import { say } from "../core/words.js";
import { addContents, readTables } from "./contents.js";
import { transact, troubleOf } from "./database.js";
import { TABLES, checked, fromLocalStorage, upgradedPreferences } from "./formats.js";
import { all, askToKeep, hasUnsaved } from "./tables.js";

const FORMAT = "piramides-backup";
const VERSION = 2;

const ABOUT_THIS_BROWSER = [
  "awaited-in",
  "has-looked-for-seats",
  "push-key",
  "wants-pushes",
  "was-offered-pushes",
  "unfinished-starts",
  "keeps",
  "was-kept",
  "knows-home-screen",
];

const isPreference = (/** @type {string} */ name) =>
  !ABOUT_THIS_BROWSER.includes(name) && !OLD_NAME.test(name);

export async function backupFile() {
  const stored = await transact(TABLES, "readonly", (tables) => readTables(tables, TABLES)).catch(
    // What only this tab holds is most in need of a backup.
    (error) => (hasUnsaved() ? { images: [], events: [] } : refuse(error)),
  );
  const [games, results, puzzles] = [all("games"), all("results"), all("puzzles")];
  const decks = all("decks").filter(({ removedAt }) => !removedAt);
  const used = new Set(decks.flatMap(({ cards }) => cards.map(({ picture }) => picture)));
  const images = stored.images.filter(({ id }) => used.has(id));
  const names = rememberedNames().filter(isPreference);
  const preferences = Object.fromEntries(names.map((name) => [name, recall(name)]));
  const contents = { games, results, puzzles, decks, images, events: stored.events };
  const text = JSON.stringify({ format: FORMAT, version: VERSION, preferences, ...contents });
  return new Blob([text], { type: "application/json" });
}

/**
 * Adds what a file holds to what is here, and says what that came to.
 * @param {Blob} file
 * @param {(share: number) => void} [onProgress]
 */
export async function restore(file, onProgress) {
  const { preferences, ...unchecked } = await read(file);
  const { contents, unreadable } = checked(unchecked);
  const report = await addContents(contents, onProgress).catch(refuse);
  askToKeep();
  const fresh = Object.entries(Object(preferences)).filter(
    ([name, value]) => isPreference(name) && recall(name) === null && value !== null,
  );
  for (const [name, value] of fresh) remember(name, value);
  return { ...report, unreadable, preferences: fresh.length };
}

/**
 * @param {Blob} file
 * @returns {Promise<Record<string, unknown>>} Its tables and preferences, as this version has them.
 */
async function read(file) {
  const refusal = (/** @type {string} */ why) => new Refusal(why, say(`page.backup.${why}`));
  const content = await new Response(file).json().catch(() => {
    throw refusal("unreadable");
  });
  if (content?.format !== FORMAT) throw refusal("not_one");
  if (content.version > VERSION) throw refusal("too_new");
  if (content.version === VERSION) return content;
  if (content.version !== 1 || !content.memory) throw refusal("unreadable");
  const preferences = { ...content.memory, ...upgradedPreferences(content.memory) };
  return { ...content, ...fromLocalStorage(content.memory), preferences };
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  throw new Refusal(troubleOf(error), say(`page.backup.${troubleOf(error)}`));
}
