// Dialogs that ask which card.

import { button, cancelOr, closeDialogs, closing, dialog, setDisabled } from "../core/controls.js";
import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardButton } from "./cards.js";

/**
 * @param {Card[]} cards
 * @param {Card | undefined} chosen
 * @param {(card: Card) => unknown} exchange
 */
export function askWhichToExchange(cards, chosen, exchange) {
  const choose = (/** @type {Card | undefined} */ card) => {
    chosen = card;
    choices.forEach((choice, n) => choice.setAttribute("aria-pressed", String(cards[n] === card)));
    setDisabled(confirm, !card && say("page.exchange.choose"));
  };
  const [label, run] = [say("page.exchange.confirm"), () => chosen && exchange(chosen)];
  const choices = cards.map((card) => cardButton(card, () => choose(card)));
  const confirm = button(closing({ icon: "check", label, run, style: "primary" }));
  choose(chosen);
  dialog(
    say("page.exchange.title"),
    html("p", {}, say("page.exchange.warning")),
    html("div", { class: "card-grid" }, ...choices),
    cancelOr(confirm),
  ).classList.add("about-a-turn");
}

/**
 * @param {Card[]} cards
 * @param {(card: Card) => unknown} show
 */
export function askWhichToScore(cards, show) {
  const choices = cards.map((card) =>
    cardButton(card, () => {
      closeDialogs();
      show(card);
    }),
  );
  const grid = html("div", { class: "card-grid" }, ...choices);
  dialog(say("page.choose_goal"), grid).classList.add("about-a-turn");
}
