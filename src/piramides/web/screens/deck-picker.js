// Choosing between the standard deck and one from a spreadsheet.

import { call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { chooseFile, download } from "../core/files.js";
import { say } from "../core/words.js";

export class DeckPicker {
  element = html("div", { class: "stack" });
  /** @type {(UploadedDeck & {name: string}) | undefined} */
  #deck;

  /** The uploaded cards, or nothing for the standard deck. */
  get cards() {
    return this.#deck?.cards;
  }

  refresh() {
    const deck = this.#deck;
    const upload = () => chooseFile(".csv,.tsv,.txt", (file) => this.#read(file));
    const template = async () => download(await call("get_the_deck_template"), "piramides.csv");
    const reset = () => {
      this.#deck = undefined;
      this.refresh();
    };
    renderOnChange(this.element, deck, () => [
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
    this.#deck = { name: file.name, ...(await call("read_a_deck", file)) };
    this.refresh();
    announce(this.#summary());
  }
}
