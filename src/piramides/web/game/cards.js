// Cards. A figure is drawn exactly as a tower looks.

import { html, svg } from "../core/elements.js";
import { colourName, language, listed, pieceName, say } from "../core/words.js";
import { drawing, picture, towerShape } from "../table/shapes.js";

/** @import { Narrator } from "./narrator.js" */

/** @param {Card} card */
export function describe(card) {
  const [name, colour] = [card.name[language], colourName(card.frame)];
  return say("page.card", { name, colour, pieces: listed(card.figure.map(pieceName)) });
}

/** @param {string} colour */
export function badge(colour) {
  return picture("-10 -10 20 20", drawing(`badge-${colour}`));
}

/**
 * Whether this page can draw the card's picture. An image of someone's own is only on their device.
 * @param {Card} card
 */
export function hasPicture(card) {
  return Boolean(document.getElementById(`picture-${card.picture_id}`));
}

/**
 * Loads any images of the user's own that these cards have, if this browser keeps them.
 * @param {Card[]} cards
 */
export async function loadPictures(cards) {
  const own = cards.filter((card) => card.picture_id && !card.picture);
  if (!own.length) return;
  // A game goes on without its pictures.
  const module = await import("../decks/images.js").catch(() => null);
  await module?.loadImages(own.map((card) => card.picture_id));
}

/** @param {string | null} id */
export function cardPicture(id, x = 0, y = 0, side = 100) {
  const use = drawing(`picture-${id}`, x, y, side / 100);
  // An image of one's own is fitted into this box.
  for (const length of ["width", "height"]) use.setAttribute(length, "100");
  return use;
}

/** @param {Card} card */
function face(card) {
  const name = card.name[language];
  const label = html("bdi", { class: "card-name", title: name }, name);
  // The type is sized so that the longest word fits a line, and the whole name fits two.
  const letters = Math.max(name.length / 2, ...name.split(/[\s-]/).map((word) => word.length));
  label.style.setProperty("--letters", String(letters));
  const scene = hasPicture(card)
    ? [cardPicture(card.picture_id, 0, 38, 78), towerShape(card.figure, 118, 116)]
    : [svg("circle", { class: "disc", cx: 77, cy: 64, r: 54 }), towerShape(card.figure, 77, 116)];
  return [
    label,
    html("span", { class: "card-badge" }, badge(card.frame)),
    picture("0 0 154 120", ...scene),
  ];
}

/** @param {Card} card */
export function cardFigure(card) {
  const attributes = { class: `card ${card.frame}`, role: "img", "aria-label": describe(card) };
  return html("div", attributes, ...face(card));
}

/**
 * @param {Card} card
 * @param {() => unknown} onclick
 */
export function cardButton(card, onclick) {
  const attributes = {
    class: `card ${card.frame}`,
    "data-key": card.id,
    "aria-label": describe(card),
  };
  return html("button", { ...attributes, type: "button", onclick }, ...face(card));
}

/**
 * Small enough for a seat's panel.
 * @param {Card} card
 */
export function thumbnail(card) {
  const shape = hasPicture(card)
    ? picture("0 0 100 100", cardPicture(card.picture_id))
    : picture("-58 -114 116 116", towerShape(card.figure));
  return html(
    "span",
    { class: `thumbnail ${card.frame}`, title: card.name[language] },
    shape,
    badge(card.frame),
  );
}

/**
 * A card as only its figure and its frame.
 * @param {Card} card
 */
export function figureCard({ figure, frame }) {
  const shape = picture("-42 -116 84 120", towerShape(figure));
  return html("span", { class: `figure-card ${frame}` }, shape, badge(frame));
}

/**
 * The card that a hint holds back, which is not in the reader's hand.
 * @param {Hint} hint
 * @param {Narrator} narrator
 */
export function blockedFigure({ why, card }, narrator) {
  return ["blocks", "spoils", "delays", "guards"].includes(why) && card
    ? figureCard(narrator.card(card))
    : undefined;
}

export function cardBack() {
  const emblem = picture("-60 -106 120 120", towerShape(["b3", "r2", "y1"]));
  return html("div", { class: "card back" }, emblem);
}

/**
 * By frame, since frames decide the endings.
 * @param {Card[]} deck
 */
export function byFrame(deck) {
  const frames = [...new Set(deck.map((card) => card.frame))];
  return frames.flatMap((frame) => deck.filter((card) => card.frame === frame));
}

/** @param {Card[]} deck */
export function cardGrid(deck) {
  return html("div", { class: "card-grid" }, ...byFrame(deck).map(cardFigure));
}
