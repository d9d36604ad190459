// The reader's cards. Touching one marks its pyramids on the table.

import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { cardButton } from "./cards.js";

export class Hand {
  element = html("div", { class: "hand", role: "group" });
  /** @type {Card | undefined} */
  chosen;
  /** @type {Card | undefined} */
  #hovered;
  /** The one that the coach would exchange. @type {Card | undefined} */
  suggested;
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
    render(this.element, cardsView, {
      cards,
      choose: (n) => {
        [this.chosen, this.#hovered] = [this.chosen === cards[n] ? undefined : cards[n], undefined];
        this.#changed(this.chosen);
      },
      hover: (n) => {
        this.#hovered = cards[n];
        this.#changed();
      },
    });
    this.element.querySelectorAll("button").forEach((element, n) => {
      element.setAttribute("aria-pressed", String(cards[n] === this.chosen));
      const isSuggested = cards[n] === this.suggested;
      const note = fresh.includes(cards[n].id) ? say("page.new_card") : "";
      element.dataset.note = isSuggested ? say("page.exchange.suggested") : note;
      element.classList.toggle("suggested", isSuggested);
      element.classList.toggle("unformed", unformed.includes(cards[n].id));
    });
  }
}

/** @param {{cards: Card[]} & Record<"choose" | "hover", (place: number) => void>} data */
function cardsView({ cards, choose, hover }) {
  if (!cards.length) return html("p", {}, say("table.no_cards"));
  return cards.map((card, place) => {
    const element = cardButton(card, () => choose(place));
    element.addEventListener(
      "pointerenter",
      (event) => event.pointerType === "mouse" && hover(place),
    );
    element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover(-1));
    return element;
  });
}
