// Matching the five colours to the pyramids that people own.

import { field } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { recall, remember } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { capitalised, say, usePaints } from "../core/words.js";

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

/**
 * A list for each colour. The choice is remembered, for the screen and for print alike.
 * @param {() => void} [onChange]
 */
export function colourPicker(onChange) {
  const choices = html("div", { class: "row" });
  /** @param {string} colour @param {string} paint */
  const choose = (colour, paint) => {
    const map = ownColours();
    // No two can be alike, so whichever had that paint gets this one's old one.
    for (const other of Object.keys(map)) if (map[other] === paint) map[other] = map[colour];
    // As a list, which a restored backup cannot mix with another.
    remember("colours", Object.entries({ ...map, [colour]: paint }));
    onChange?.();
    draw();
  };
  const draw = () =>
    renderOnChange(choices, ownColours(), () =>
      Object.entries(ownColours()).map(([colour, chosen]) => {
        const options = Object.keys(setup.paints).map((paint) =>
          html("option", { value: paint, selected: paint === chosen }, say(`colour.${paint}`)),
        );
        const onchange = () => choose(colour, list.value);
        /** @type {HTMLSelectElement} */
        const list = html("select", { "data-key": colour, onchange }, ...options);
        return field(capitalised(say(`colour.${colour}`)), list);
      }),
    );
  draw();
  return html("details", {}, html("summary", {}, say("page.print.recolour")), choices);
}
