// What never changes while the page is open: the drawings, their sizes and the standard deck.

import { call } from "../backend/index.js";

export const setup = /** @type {Setup} */ ({});

export async function loadSetup() {
  const [facts, sprite] = await Promise.all([
    call("get_the_setup"),
    call("get_the_art").then((file) => file.text()),
  ]);
  Object.assign(setup, facts);
  const drawings = new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement;
  drawings.setAttribute("class", "unseen");
  drawings.setAttribute("aria-hidden", "true");
  document.body.append(drawings);
}
