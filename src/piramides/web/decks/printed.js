// Cards as they are printed.

import { html } from "../core/elements.js";

/** @param {PrintSample} sample */
export function printedCard({ name, svg }) {
  // The backend draws the face with no text of the user's in it.
  const face = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  face.setAttribute("aria-hidden", "true");
  return html("div", {}, face, html("bdi", {}, name));
}
