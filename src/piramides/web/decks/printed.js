// Cards as they are printed.

import { html } from "../core/elements.js";
import { NO_PICTURE } from "./store.js";
import { isOwn, loadImages } from "./images.js";

/**
 * Returns the cards to print, and their own images in Base64. A card whose image is gone has none.
 * @param {CardJson[]} [cards]
 */
export async function withImages(cards) {
  const found = cards ? await loadImages(cards.map((card) => card.picture)) : [];
  const images = Object.fromEntries(found.map(({ id, jpeg }) => [id, jpeg]));
  const deck = cards?.map((card) =>
    isOwn(card.picture) && !images[String(card.picture)] ? { ...card, picture: NO_PICTURE } : card,
  );
  return { deck, images };
}

/** @param {PrintSample} sample */
export function printedCard({ name, svg }) {
  // The host draws the face with no text of the user's in it.
  const face = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  face.setAttribute("aria-hidden", "true");
  return html("div", {}, face, html("bdi", {}, name));
}
