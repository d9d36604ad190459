// Choosing the paint of each colour. The choice is remembered, for the screen and for print alike.

import { field } from "../core/controls.js";
import { html } from "../core/elements.js";
import { section, select } from "../core/fields.js";
import { remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { capitalised, say } from "../core/words.js";
import { ownColours } from "./colours.js";

/** @param {() => void} [onChange] */
export function colourPicker(onChange) {
  const lists = html("div", { class: "row" });
  const draw = () => render(lists, listsView, { colours: ownColours(), choose });
  /** @param {string} colour @param {string} paint */
  const choose = (colour, paint) => {
    const map = ownColours();
    // No two can be alike, so whichever had that paint gets this one's old one.
    for (const other of Object.keys(map)) if (map[other] === paint) map[other] = map[colour];
    remember("colours", Object.entries({ ...map, [colour]: paint }));
    onChange?.();
    draw();
  };
  draw();
  return section("colours", say("page.print.recolour"), lists);
}

/** @param {{colours: Record<string, string>, choose: (colour: string, paint: string) => void}} data */
function listsView({ colours, choose }) {
  const [paints, nameOf] = [Object.keys(setup.paints), (paint = "") => say(`colour.${paint}`)];
  return Object.entries(colours).map(([colour, chosen]) => {
    const list = select(colour, paints, chosen, (paint) => choose(colour, paint), nameOf);
    return field(capitalised(nameOf(colour)), list);
  });
}
