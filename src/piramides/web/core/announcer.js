// The only live region, so that a screen reader hears each thing once.

import { html } from "./elements.js";

const LINES_KEPT = 40;

/** @param {string} sentence */
export function announce(sentence) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.append(html("p", {}, sentence));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

export function forgetAnnouncements() {
  document.getElementById("announcer")?.replaceChildren();
}
