// Choosing between the standard deck and one from a spreadsheet.

import { announce } from "../core/announcer.js";
import { button } from "../core/controls.js";
import { fill, html } from "../core/elements.js";
import { chooseFile, download } from "../core/files.js";
import { ask, request } from "../core/server.js";
import { say } from "../core/words.js";

export class DeckPicker {
  element = html("div", { class: "stack" });
  /** @type {{name: string, cards: object[], most_players: number, warnings: string[]} | undefined} */
  #deck;

  /** As the server takes them. With none, it uses the standard deck. */
  get cards() {
    return this.#deck?.cards;
  }

  refresh() {
    const deck = this.#deck;
    const upload = () => chooseFile(".csv,.tsv,.txt", (file) => this.#read(file));
    const template = async () =>
      download(await (await request("ui/deck.csv")).blob(), "piramides.csv");
    const reset = () => {
      this.#deck = undefined;
      this.refresh();
    };
    fill(this.element, deck, () => [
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
    this.#deck = { name: file.name, ...(await ask("ui/deck", { body: file })) };
    this.refresh();
    announce(this.#summary());
  }
}
