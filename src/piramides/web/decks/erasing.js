// Erasing decks and images for good.

import { now } from "../core/clock.js";
import { resultOf, transact } from "../store/database.js";
import { reloadEverywhere } from "../store/tables.js";
import { DAYS_REMOVED } from "./store.js";

const MS_REMOVED = DAYS_REMOVED * 24 * 60 * 60 * 1000;

/**
 * Erases the decks that were removed long ago, and the images that have long been on no card.
 * Until then an undo may want them. If it fails, they only take up room.
 * @param {string} [atOnce] The id of a removed deck that is not to wait.
 */
export async function eraseRemoved(atOnce) {
  const isDue = (/** @type {number | undefined} */ since) => since && since + MS_REMOVED < now();
  const picturesOf = (/** @type {KeptDeck[]} */ some) =>
    new Set(some.flatMap(({ cards }) => cards.map(({ picture }) => picture)));
  await transact(["decks", "images"], "readwrite", async ({ decks, images }) => {
    /** @type {KeptDeck[]} */
    const all = await resultOf(decks.getAll());
    const erased = all.filter(
      ({ id, removedAt }) => isDue(removedAt) || (removedAt && id === atOnce),
    );
    for (const { id } of erased) decks.delete(id);
    const [used, freed] = [all.filter((deck) => !erased.includes(deck)), erased].map(picturesOf);
    for (const id of /** @type {string[]} */ (await resultOf(images.getAllKeys()))) {
      if (used.has(id)) continue;
      const image = await resultOf(images.get(id));
      if (freed.has(id) || isDue(image.unusedAt)) images.delete(id);
      else if (!image.unusedAt) images.put({ ...image, unusedAt: now() });
    }
  }).catch(() => {});
  await reloadEverywhere();
}
