// One player's cards, filling the screen.

import { button, buttons, closing, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { language, say } from "../core/words.js";
import { cardButton, cardFigure } from "../game/cards.js";
import { shownCards } from "../game/score.js";
import { onHold } from "./hold.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @typedef {(move: string, card: string) => Promise<unknown>} Play */
/** @typedef {{card: Card, show: string, exchange?: string, isSent: boolean}} HeldCard */

/**
 * @param {object} data
 * @param {number} data.seat
 * @param {HeldCard[]} data.held
 * @param {Score} data.score
 * @param {Narrator} data.narrator
 * @param {Play} data.play
 * @param {Action} data.hide
 */
export function handView({ seat, held, score, narrator, play, hide }) {
  const cards = held.map((one) => {
    const element = cardButton(one.card, () => offerMoves(one, play));
    element.classList.toggle("sent", one.isSent);
    onHold(element, () => play(one.show, one.card.id));
    return element;
  });
  const name = html("h1", { tabindex: -1 }, html("bdi", {}, narrator.name(seat)));
  const none = !cards.length && html("p", {}, say("table.no_cards"));
  return html(
    "div",
    { class: "own-hand" },
    html("header", {}, name, shownCards(score, narrator), button(hide)),
    html("div", { class: "cards" }, ...cards, none),
    html("p", { class: "aside" }, say("page.real.hold")),
  );
}

/**
 * @param {HeldCard} held
 * @param {Play} play
 */
function offerMoves({ card, show, exchange = "" }, play) {
  const making = (/** @type {string} */ move) => () => play(move, card.id);
  const disabled = !exchange && say("error.empty_pile");
  const choices = [
    { icon: "exchange", label: say("page.exchange.confirm"), run: making(exchange), disabled },
    { icon: "eye", label: say("page.real.show"), run: making(show), style: "primary" },
  ];
  const figure = html("div", { class: "chosen-card" }, cardFigure(card));
  const sheet = dialog(
    card.name[language],
    figure,
    html("div", { class: "row" }, ...buttons(choices.map(closing))),
  );
  sheet.classList.add("about-a-hand");
}
