// Showing what the backend has found about a deck.

import { html } from "../core/elements.js";
import { capitalised, colourName, language, listed, pieceName, say } from "../core/words.js";
import { badge } from "../game/cards.js";
import { PIECES, picture, towerShape } from "../table/shapes.js";
import { faceOf } from "./store.js";

const JOINS_SHOWN = 8;

/** @param {DeckReport} report */
export function isPlayable(report) {
  return !report.deck_fault && !Object.keys(report.card_faults).length;
}

/**
 * @param {KeptDeck} deck
 * @param {DeckReport} report
 */
export function summary({ cards }, report) {
  const count = Object.keys(report.card_faults).length;
  if (count) return say("page.decks.faulty", { count });
  const most = report.most_players;
  return report.deck_fault ?? say("page.decks.ready", { count: cards.length, most });
}

/**
 * How often each frame and each pyramid is used, and which pairs of pyramids are on several cards.
 * @param {{deck: KeptDeck, report: DeckReport}} data
 */
export function balanceView({ deck: { cards }, report: { frames, uses, shared_joins: joins } }) {
  const cell = (/** @type {Node} */ shape, /** @type {string} */ name, /** @type {number} */ n) =>
    html("li", {}, shape, html("span", { class: "unseen" }, `${capitalised(name)}: `), String(n));
  const frameCounts = Object.entries(frames).map(([one, n]) =>
    cell(badge(one), colourName(one), n),
  );
  const pieceCounts = PIECES.map((one) => cell(pieceShape(one), pieceName(one), uses[one]));
  const names = new Map(cards.map((card) => [card.id, faceOf(card).name[language]]));
  const joinRows = joins.slice(0, JOINS_SHOWN).map(({ join, cards: ids }) => {
    const said = html("span", { class: "unseen" }, `${listed(join.map(pieceName))}: `);
    const sharers = html("bdi", {}, listed(ids.map((id) => names.get(id) ?? id)));
    return html("li", {}, picture("-42 -92 84 96", towerShape(join)), said, sharers);
  });
  return [
    html("p", { class: "aside" }, say("page.decks.balance.about")),
    html("h3", {}, say("page.decks.balance.frames")),
    html("ul", { class: "fives counts" }, ...frameCounts),
    html("h3", {}, say("page.decks.balance.uses")),
    html("ul", { class: "fives counts" }, ...pieceCounts),
    html("h3", {}, say("page.decks.balance.joins", { count: joins.length })),
    joins.length > 0 && html("ul", { class: "joins" }, ...joinRows),
  ];
}

/** @param {Piece} piece */
export function pieceShape(piece) {
  return picture("-40 -72 80 78", towerShape([piece]));
}
