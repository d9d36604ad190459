// Choosing between the standard deck and one from a spreadsheet.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { chooseFile, download } from "../core/files.js";
import { language, say } from "../core/words.js";

export class DeckPicker {
  element = html("div", { class: "stack" });
  /** @type {(UploadedDeck & {name: string}) | undefined} */
  #deck;

  /** The last file chosen, and the language in which the host answered about it. */
  #upload = /** @type {{file: File, language: Language} | undefined} */ (undefined);
  #problem = "";

  /** The uploaded cards, or nothing for the standard deck. */
  get cards() {
    return this.#deck?.cards;
  }

  refresh() {
    if (this.#upload && this.#upload.language !== language) this.#read(this.#upload.file);
    const deck = this.#deck;
    const upload = () => chooseFile(".csv,.tsv,.txt", (file) => this.#read(file));
    const template = async () => download(await call("get_the_deck_template"), "piramides.csv");
    const reset = () => {
      this.#deck = this.#upload = undefined;
      this.#problem = "";
      this.refresh();
    };
    renderOnChange(this.element, [deck, this.#problem], () => [
      this.#problem && html("p", { class: "problem lines", role: "alert" }, this.#problem),
      html("p", {}, this.#summary()),
      ...(deck?.warnings ?? []).map((warning) => html("p", { class: "ruling" }, warning)),
      html(
        "div",
        { class: "row" },
        button({ icon: "folder", label: say("page.own_deck.upload"), run: upload }),
        deck
          ? button({ icon: "close", label: say("page.own_deck.reset"), run: reset })
          : button({ icon: "download", label: say("page.own_deck.template"), run: template }),
      ),
    ]);
    return this.element;
  }

  #summary() {
    if (!this.#deck) return say("page.own_deck.about");
    const { name, cards, most_players: most } = this.#deck;
    return say("page.own_deck.chosen", { name, count: cards.length, most });
  }

  /** @param {File} file */
  async #read(file) {
    this.#upload = { file, language };
    try {
      this.#deck = { name: file.name, ...(await call("read_a_deck", file)) };
      this.#problem = "";
      announce(this.#summary());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#problem = error.message;
    }
    this.refresh();
  }
}
