// Choosing between the standard deck and one from a spreadsheet.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, reportingRefusals } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { chooseFile, download } from "../core/files.js";
import { language, say } from "../core/words.js";
import { cardGrid } from "../game/cards.js";

const FAULTS_SHOWN_AT_FIRST = 3;

/** The deck in use, which stays chosen from one screen to the next. @type {File | undefined} */
let lastFile;

export class DeckPicker {
  element = html("div", { class: "stack deck-picker" });
  /** For the `details` that holds the element. It names the deck even when that is closed. */
  title = html("summary");
  /** @type {(UploadedDeck & {file: File, language: Language}) | undefined} */
  #deck;
  /** @type {{file: File, language: Language, message: string} | undefined} */
  #refused;
  /** @type {{file: File, done: Promise<void>} | undefined} */
  #reading;

  /** The host's warnings about playing with the deck, and the question that they answer. */
  #checked = { question: "", warnings: /** @type {string[]} */ ([]) };
  #rules;

  /**
   * @param {() => RulesJson} rules The house rules under which the deck is checked.
   */
  constructor(rules) {
    this.#rules = rules;
    if (lastFile) this.#reading = { file: lastFile, done: this.#read(lastFile) };
  }

  /**
   * Returns the uploaded cards, or nothing for the standard deck. It waits for a file that is
   * being read, and throws if that file is refused.
   */
  async cards() {
    const wasReading = this.#reading;
    while (this.#reading) await this.#reading.done;
    if (wasReading && this.#refused) throw new Refusal("deck_refused", this.#fallback());
    return this.#deck?.cards;
  }

  refresh() {
    const latest = this.#refused ?? this.#deck;
    if (!this.#reading && latest && latest.language !== language) this.#choose(latest.file);
    this.#check();
    const [deck, refused] = [this.#deck, this.#refused];
    const warnings = deck ? [...deck.warnings, ...this.#checked.warnings] : [];
    this.title.textContent = deck
      ? say("page.own_deck.title_with", { name: deck.file.name })
      : say("page.own_deck.title");
    renderOnChange(this.element, [deck, refused, warnings, this.#summary()], () => [
      refused && faultList(this.#fallback(), refused.message),
      html("p", {}, this.#summary()),
      ...warnings.map((warning) => html("p", { class: "ruling" }, warning)),
      this.#buttons(),
      deck &&
        html(
          "div",
          { class: "own-cards", tabindex: 0, role: "group", "aria-label": deck.file.name },
          cardGrid(deck.faces),
        ),
    ]);
    return this.element;
  }

  #buttons() {
    const upload = () => chooseFile(".xlsx,.csv,.tsv,.txt", (file) => this.#choose(file));
    const template = async () => download(await call("get_the_deck_template"), "piramides.xlsx");
    const reset = () => {
      this.#deck = this.#refused = this.#reading = lastFile = undefined;
      this.#changed();
    };
    return html(
      "div",
      { class: "row" },
      button({ icon: "folder", label: say("page.own_deck.upload"), run: upload }),
      button({ icon: "download", label: say("page.own_deck.template"), run: template }),
      (this.#deck || this.#reading) &&
        button({ icon: "close", label: say("page.own_deck.reset"), run: reset }),
    );
  }

  #summary() {
    if (this.#reading) return say("page.own_deck.reading", { name: this.#reading.file.name });
    if (!this.#deck) return say("page.own_deck.about");
    const { file, cards, most_players: most } = this.#deck;
    return say("page.own_deck.chosen", { name: file.name, count: cards.length, most });
  }

  /** Says which deck is used in place of the refused one. */
  #fallback() {
    const [name, kept] = [this.#refused?.file.name ?? "", this.#deck?.file.name ?? ""];
    return say(`page.own_deck.${kept ? "refused_keeps" : "refused"}`, { name, kept });
  }

  /** @param {File} file */
  #choose(file) {
    this.#reading = { file, done: this.#read(file) };
    this.refresh();
  }

  /** @param {File} file */
  async #read(file) {
    const asked = { file, language };
    const answer = await call("read_a_deck", file).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (this.#reading?.file !== file) return; // A later choice has replaced it.
    this.#reading = this.#refused = undefined;
    if (answer instanceof Refusal) this.#refused = { ...asked, message: answer.message };
    else this.#deck = { ...asked, ...answer };
    lastFile = this.#deck?.file;
    this.#changed();
    if (this.#refused) this.element.scrollIntoView({ block: "start" });
    else announce(this.#summary());
  }

  #changed() {
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
    this.refresh();
  }

  async #check() {
    const body = this.#deck && { deck: this.#deck.cards, rules: this.#rules() };
    const question = JSON.stringify([language, body]);
    if (question === this.#checked.question) return;
    const checked = (this.#checked = { question, warnings: [] });
    if (!body) return;
    await reportingRefusals(async () => {
      Object.assign(checked, { warnings: await call("check_a_deck", body) });
      this.refresh();
    });
  }
}

/**
 * Shows the first faults of a refusal as a list, with the rest a tap away.
 * @param {string} outcome
 * @param {string} message A line, and then one more for each fault.
 */
function faultList(outcome, message) {
  const [heading, ...faults] = message.split("\n");
  const list = (/** @type {string[]} */ lines) =>
    html("ul", {}, ...lines.map((line) => html("li", {}, line.trim())));
  const rest = faults.splice(FAULTS_SHOWN_AT_FIRST);
  return html(
    "div",
    { class: "faults", role: "alert" },
    html("p", { class: "problem" }, outcome),
    html("p", {}, heading),
    faults.length > 0 && list(faults),
    rest.length > 0 &&
      html("details", {}, html("summary", {}, say("page.own_deck.more_faults")), list(rest)),
  );
}
