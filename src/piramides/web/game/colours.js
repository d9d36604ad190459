// Matching the five colours to the pyramids that people own.

import { recall } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { usePaints } from "../core/words.js";

/** @typedef {Record<string, string>} Colours The name of the paint that each colour gets. */

/** @returns {Colours} */
export function ownColours() {
  const usual = Object.fromEntries(setup.deck.map(({ frame }) => [frame, frame]));
  return { ...usual, ...Object.fromEntries(recall("colours") ?? []) };
}

/**
 * Draws and names the whole page's pyramids and frames in these colours, until the next call.
 * @param {Colours} colours
 */
export function paintPage(colours) {
  const { style } = document.documentElement;
  for (const name of [...style].filter((one) => one.startsWith("--"))) style.removeProperty(name);
  const changed = Object.entries(colours).filter(([colour, paint]) => colour !== paint);
  for (const [colour, paint] of changed) {
    for (const [part, value] of Object.entries(setup.paints[paint])) {
      style.setProperty(`--${part}-${colour}`, value);
    }
  }
  usePaints(Object.fromEntries(changed));
}
