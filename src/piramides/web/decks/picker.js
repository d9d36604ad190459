// Choosing a deck for a game or a print. The choice is remembered.

import { Refusal, call } from "../backend/index.js";
import { buttons, field, link, reportingRefusals } from "../core/controls.js";
import { html } from "../core/elements.js";
import { select } from "../core/fields.js";
import { render } from "../core/render.js";
import { language, say } from "../core/words.js";
import { cardGrid } from "../game/cards.js";
import { loadImages } from "./images.js";
import { isPlayable, summary } from "./report.js";
import { chooseDeck, chosenDeck, faceOf, keptDecks, titleOf } from "./store.js";
import { DeckUpload } from "./upload.js";

export class DeckPicker {
  /** It names the deck even when the section is closed. */
  #title = html("summary");
  #upload = new DeckUpload(
    (id) => this.#choose(id),
    (name) => {
      const kept = chosenDeck()?.name ?? "";
      return say(`page.own_deck.${kept ? "refused_keeps" : "refused"}`, { name, kept });
    },
  );
  #choices = html("div", { class: "stack" });
  body = html("div", { class: "stack deck-picker" }, this.#upload.element, this.#choices);
  element = html("details", { "data-key": "own-deck" }, this.#title, this.body);
  /** @type {{question: string, report?: DeckReport}} */
  #checked = { question: "" };
  #rules;

  /** @param {() => RulesJson} rules The house rules under which the deck is checked. */
  constructor(rules = () => ({})) {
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
    const deck = chosenDeck();
    this.#check(deck);
    this.#upload.refresh();
    this.#title.textContent = deck
      ? say("page.own_deck.title_with", { name: titleOf(deck) })
      : say("page.own_deck.title");
    render(this.#choices, choicesView, {
      deck,
      titles: Object.fromEntries(keptDecks().map((one) => [one.id, titleOf(one)])),
      report: this.#checked.report,
      uploads: this.#upload.actions(),
      choose: (id) => {
        this.#upload.clear();
        chooseDeck(id);
        this.refresh();
      },
    });
    return this.element;
  }

  /** @param {string} [id] */
  #choose(id) {
    if (id) chooseDeck(id);
    for (const type of ["input", "change"])
      this.element.dispatchEvent(new Event(type, { bubbles: true }));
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

/**
 * @param {object} data
 * @param {KeptDeck} [data.deck]
 * @param {Record<string, string>} data.titles Of every deck, by id.
 * @param {DeckReport} [data.report]
 * @param {Action[]} data.uploads
 * @param {(id: string) => void} data.choose
 */
function choicesView({ deck, titles, report, uploads, choose }) {
  const ids = Object.keys(titles);
  const titleFor = (/** @type {string} */ id) => titles[id] ?? say("page.own_deck.standard");
  const list = select("deck", ["", ...ids], deck?.id ?? "", choose, titleFor);
  const edit = deck
    ? link("pencil", say("page.decks.edit"), `#/deck/${deck.id}`)
    : link("pencil", say("page.decks.make"), "#/decks");
  const scrolling = { class: "own-cards", tabindex: 0, role: "group", "aria-label": deck?.name };
  return [
    ids.length
      ? field(say("page.own_deck.choice"), list)
      : html("p", {}, say("page.own_deck.about")),
    deck && report && html("p", {}, summary(deck, report)),
    ...(report?.warnings ?? []).map((warning) => html("p", { class: "ruling" }, warning)),
    html("div", { class: "row" }, edit, ...buttons(uploads)),
    deck && html("div", scrolling, cardGrid(deck.cards.map(faceOf))),
  ];
}
