// Choosing a deck for a game or a print. The choice is remembered.

import { Refusal, call } from "../backend/index.js";
import { field, link, reportingRefusals } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { language, say } from "../core/words.js";
import { cardGrid } from "../game/cards.js";
import { loadImages } from "./images.js";
import { isPlayable, summary } from "./report.js";
import { chooseDeck, chosenDeck, faceOf, keptDecks } from "./store.js";
import { DeckUpload } from "./upload.js";

/** @import { KeptDeck } from "./store.js" */

export class DeckPicker {
  /** For the `details` that holds the element. It names the deck even when that is closed. */
  title = html("summary");
  #upload = new DeckUpload(
    (id) => this.#choose(id),
    (name) => {
      const kept = chosenDeck()?.name ?? "";
      return say(`page.own_deck.${kept ? "refused_keeps" : "refused"}`, { name, kept });
    },
  );
  #choices = html("div", { class: "stack" });
  element = html("div", { class: "stack deck-picker" }, this.#upload.element, this.#choices);
  /** @type {{question: string, report?: DeckReport}} */
  #checked = { question: "" };
  #rules;

  /** @param {() => RulesJson} rules The house rules under which the deck is checked. */
  constructor(rules) {
    this.#rules = rules;
  }

  /** Returns the chosen deck's cards, or nothing for the standard deck. Refuses a faulty deck. */
  async cards() {
    await this.#upload.finished();
    const deck = chosenDeck();
    if (deck && !isPlayable(await call("inspect_a_deck", { deck: deck.cards, rules: {} })))
      throw new Refusal("deck_unfinished", say("page.decks.unfinished", { name: deck.name }));
    return deck?.cards;
  }

  refresh() {
    const [deck, decks] = [chosenDeck(), keptDecks()];
    this.#check(deck);
    this.#upload.refresh();
    const { report } = this.#checked;
    this.title.textContent = deck
      ? say("page.own_deck.title_with", { name: deck.name })
      : say("page.own_deck.title");
    const edit = link(
      "pencil",
      say(`page.decks.${deck ? "edit" : "make"}`),
      deck ? `#/deck/${deck.id}` : "#/decks",
    );
    renderOnChange(this.#choices, [deck, decks.map(({ id }) => id), report], () => [
      decks.length ? this.#list(decks, deck) : html("p", {}, say("page.own_deck.about")),
      deck && report && html("p", {}, summary(deck, report)),
      ...(report?.warnings ?? []).map((warning) => html("p", { class: "ruling" }, warning)),
      html("div", { class: "row" }, edit, ...this.#upload.buttons()),
      deck &&
        html(
          "div",
          { class: "own-cards", tabindex: 0, role: "group", "aria-label": deck.name },
          cardGrid(deck.cards.map(faceOf)),
        ),
    ]);
    return this.element;
  }

  /**
   * @param {KeptDeck[]} decks
   * @param {KeptDeck} [chosen]
   */
  #list(decks, chosen) {
    const options = [{ id: "", name: say("page.own_deck.standard") }, ...decks].map(
      ({ id, name }) => html("option", { value: id, selected: id === chosen?.id }, name),
    );
    const onchange = () => {
      this.#upload.clear();
      chooseDeck(list.value);
      this.refresh();
    };
    /** @type {HTMLSelectElement} */
    const list = html("select", { "data-key": "deck", onchange }, ...options);
    return field(say("page.own_deck.choice"), list);
  }

  /** @param {string} [id] */
  #choose(id) {
    if (id) chooseDeck(id);
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
    this.refresh();
  }

  /** @param {KeptDeck} [deck] */
  async #check(deck) {
    const body = deck && { deck: deck.cards, rules: this.#rules() };
    const question = JSON.stringify([language, body]);
    if (question === this.#checked.question) return;
    const checked = (this.#checked = { question });
    if (!body) return;
    await reportingRefusals(async () => {
      await loadImages(body.deck.map((card) => card.picture));
      Object.assign(checked, { report: await call("inspect_a_deck", body) });
      this.refresh();
    });
  }
}
