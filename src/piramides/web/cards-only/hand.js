// One player's cards, filling the screen.

import { button, closeDialogs, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { language, say } from "../core/words.js";
import { cardButton, cardFigure } from "../game/cards.js";
import { slots } from "../game/slots.js";
import { onHold } from "./hold.js";

/** @import { Narrator } from "../game/narrator.js" */

/**
 * @param {State} own The state of the hand's seat.
 * @param {Narrator} narrator
 * @param {{move: (move: string) => Promise<unknown>, hide: Action}} actions
 */
export function handScreen(own, narrator, { move, hide }) {
  const seat = Number(own.seat);
  const cards = own.hand.map((id) => {
    const element = cardButton(narrator.card(id), () => offerMoves(narrator.card(id), own, move));
    onHold(element, () => move(`show:${id}`));
    return element;
  });
  const name = html("h1", { tabindex: -1 }, html("bdi", {}, narrator.name(seat)));
  return html(
    "div",
    { class: "own-hand" },
    html("header", {}, name, slots(own.scores[seat], narrator), button(hide)),
    html(
      "div",
      { class: "cards" },
      ...cards,
      !cards.length && html("p", {}, say("table.no_cards")),
    ),
    html("p", { class: "aside" }, say("page.real.hold")),
  );
}

/**
 * @param {Card} card
 * @param {State} own
 * @param {(move: string) => Promise<unknown>} move
 */
function offerMoves(card, { legal_moves }, move) {
  const play = (/** @type {string} */ action) => () => {
    closeDialogs();
    return move(`${action}:${card.id}`);
  };
  const disabled = !legal_moves.includes(`x:${card.id}`) && say("error.empty_pile");
  const choices = [
    button({ icon: "exchange", label: say("page.exchange.confirm"), run: play("x"), disabled }),
    button({ icon: "eye", label: say("page.real.show"), run: play("show"), style: "primary" }),
  ];
  const figure = html("div", { class: "chosen-card" }, cardFigure(card));
  const sheet = dialog(card.name[language], figure, html("div", { class: "row" }, ...choices));
  sheet.classList.add("about-a-hand");
}
