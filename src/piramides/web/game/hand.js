// The reader's cards. Touching one marks its pyramids on the table.

import { renderOnChange, html } from "../core/elements.js";
import { say } from "../core/words.js";
import { cardButton } from "./cards.js";

export class Hand {
  element = html("div", { class: "hand", role: "group" });
  /** @type {Card | undefined} */
  chosen;
  /** @type {Card | undefined} */
  #hovered;
  #changed;

  /** @param {(chosen?: Card) => void} changed Hears that other pyramids are to be marked. */
  constructor(changed) {
    this.#changed = changed;
  }

  get marked() {
    return this.#hovered ?? this.chosen;
  }

  /**
   * @param {Card[]} cards
   * @param {string[]} unformed
   * @param {string[]} fresh
   */
  show(cards, unformed, fresh) {
    if (this.chosen && !cards.includes(this.chosen)) this.chosen = undefined;
    if (this.#hovered && !cards.includes(this.#hovered)) this.#hovered = undefined;
    this.element.setAttribute("aria-label", say("page.hand"));
    renderOnChange(this.element, cards, () =>
      cards.length ? cards.map((card) => this.#card(card)) : [html("p", {}, say("table.no_cards"))],
    );
    this.element.querySelectorAll("button").forEach((element, n) => {
      element.setAttribute("aria-pressed", String(cards[n] === this.chosen));
      element.dataset.note = fresh.includes(cards[n].id) ? say("page.new_card") : "";
      element.classList.toggle("unformed", unformed.includes(cards[n].id));
    });
  }

  /** @param {Card} card */
  #card(card) {
    const hover = (/** @type {Card | undefined} */ over) => {
      this.#hovered = over;
      this.#changed();
    };
    const element = cardButton(card, () => {
      this.chosen = this.chosen === card ? undefined : card;
      this.#hovered = undefined;
      this.#changed(this.chosen);
    });
    element.addEventListener(
      "pointerenter",
      (event) => event.pointerType === "mouse" && hover(card),
    );
    element.addEventListener("pointerleave", () => this.#hovered && hover(undefined));
    return element;
  }
}
