// Editing one deck. The host finds its faults, a moment after each change.

import { Refusal, call, capabilities } from "../backend/index.js";
import {
  button,
  confirmedAction,
  dialog,
  field,
  link,
  reportingRefusals,
} from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html, renderOnChange } from "../core/elements.js";
import { download } from "../core/files.js";
import { setup } from "../core/setup.js";
import { language, listed, say } from "../core/words.js";
import { CardEditor } from "../decks/card-editor.js";
import { eraseUnused, isOwn, loadImages } from "../decks/images.js";
import { balance, isPlayable, summary } from "../decks/report.js";
import { NO_PICTURE, chooseDeck, deleteDeck, faceOf, keepDeck, keptDeck } from "../decks/store.js";
import { cardButton } from "../game/cards.js";
import { frame } from "./frame.js";

/** @import { KeptDeck } from "../decks/store.js" */

const MS_BEFORE_CHECKING = 250;
const MS_UNTIL_STALE = 2000;

/** @param {string} id */
export async function deckEditorPage(id) {
  const deck = keptDeck(id);
  if (!deck) throw new Refusal("no_such_deck", say("page.decks.not_here"));
  await loadImages(deck.cards.map((card) => card.picture));
  return new DeckEditorPage(deck);
}

class DeckEditorPage {
  element = html("div", { class: "deck-editor" });
  #status = html("div", { class: "stack", role: "status" });
  #grid = html("div", { class: "card-grid" });
  #balance = html("div", { class: "stack" });
  /** The last report, and the deck as it was then. @type {{deck: KeptDeck, report: DeckReport} | undefined} */
  #checked;
  #checking = new AbortController();
  /** @type {CardEditor | undefined} */
  #cardEditor;
  /** Every picture that has been on a card here. Undoing may bring one back until the page is left. */
  #pictures;
  #deck;

  /** @param {KeptDeck} deck */
  constructor(deck) {
    this.#deck = deck;
    this.#pictures = deck.cards.map((card) => card.picture);
    this.refresh();
  }

  leave() {
    this.#checking.abort();
    eraseUnused(this.#pictures);
  }

  refresh() {
    renderOnChange(this.element, null, () => [this.#layout()]);
    this.#draw();
    this.#check();
  }

  #layout() {
    /** @type {HTMLInputElement} */
    const name = html("input", {
      value: this.#deck.name,
      maxlength: setup.limits.name_length,
      autocomplete: "off",
      oninput: () => this.#change(() => ({ name: name.value.trim() || say("page.decks.new") })),
    });
    const add = button({ ...this.#adding(), style: "primary" });
    const erase = async () => {
      deleteDeck(this.#deck.id);
      location.replace("#/decks");
    };
    const side = html(
      "div",
      { class: "stack" },
      html("h2", {}, say("page.decks.balance.title")),
      this.#balance,
      html(
        "p",
        { class: "aside" },
        say("page.decks.kept_here"),
        " ",
        say("page.decks.images_stay"),
      ),
      html(
        "div",
        { class: "row" },
        link("back", say("page.decks.title"), "#/decks"),
        button(confirmedAction("trash", "page.decks.delete", erase)),
      ),
    );
    return frame(
      say("page.decks.editor"),
      field(say("page.decks.name"), name),
      this.#status,
      html("div", { class: "deck-actions" }, add, ...this.#uses().map(button)),
      html("div", { class: "workbench" }, this.#grid, side),
    );
  }

  #draw() {
    const [{ cards }, checked] = [this.#deck, this.#checked];
    const faults = cards.map((card) => this.#reportOn(card)?.card_faults[card.id]);
    renderOnChange(this.#grid, [cards, faults], () =>
      cards.map((card, n) => {
        const element = cardButton(faceOf(card), () => this.#edit(card));
        element.classList.toggle("unformed", Boolean(faults[n]));
        return element;
      }),
    );
    const lost = cards.filter(
      ({ picture }) => isOwn(picture) && !document.getElementById(`picture-${picture}`),
    );
    const nameOf = (/** @type {CardJson} */ card) => faceOf(card).name[language];
    const repeats = cards.filter((card) => this.#reportOn(card)?.repeats.includes(card.id));
    const lines = [
      ...cards.flatMap((card, n) => (faults[n] ? `${nameOf(card)}: ${faults[n]}` : [])),
      ...lost.map((card) => say("page.decks.lost_image", { name: nameOf(card) })),
      ...(repeats.length
        ? [say("page.decks.repeats", { names: listed(repeats.map(nameOf)) })]
        : []),
      ...(checked?.report.warnings ?? []),
    ];
    const headline = checked ? summary(checked.deck, checked.report) : say("page.decks.checking");
    renderOnChange(this.#status, [headline, lines], () => [
      html("p", {}, headline),
      ...lines.map((line) => html("p", { class: "ruling" }, line)),
    ]);
    if (checked)
      renderOnChange(this.#balance, checked, () => balance(checked.deck, checked.report));
    this.#cardEditor?.refresh();
  }

  #check() {
    this.#checking.abort();
    const [deck, { signal }] = [this.#deck, (this.#checking = new AbortController())];
    const ask = async () => {
      const report = await call("inspect_a_deck", { deck: deck.cards, rules: {} }, { signal });
      this.#checked = { deck, report };
      this.#draw();
    };
    const dropTheOldReport = () => {
      if (signal.aborted || this.#checked?.deck === deck) return;
      this.#checked = undefined;
      this.#draw();
    };
    setTimeout(() => reportingRefusals(ask), this.#checked ? MS_BEFORE_CHECKING : 0);
    setTimeout(dropTheOldReport, MS_UNTIL_STALE);
  }

  /**
   * Returns the last report, unless this card's figure has changed since.
   * @param {CardJson} card
   */
  #reportOn({ id, figure }) {
    const was = this.#checked?.deck.cards.find((card) => card.id === id);
    return String(was?.figure) === String(figure) ? this.#checked?.report : undefined;
  }

  /** @param {(deck: KeptDeck) => Partial<KeptDeck>} changes */
  #change(changes) {
    const latest = keptDeck(this.#deck.id) ?? this.#deck; // Another tab may have changed it.
    keepDeck((this.#deck = { ...latest, ...changes(latest), isAsUploaded: false }));
    this.refresh();
  }

  /** @param {CardJson} card */
  #edit(card) {
    const placeOf = (/** @type {CardJson[]} */ cards) =>
      cards.findIndex(({ id }) => id === card.id);
    const remove = () =>
      this.#change(({ cards }) => ({ cards: cards.filter(({ id }) => id !== card.id) }));
    const isNew = placeOf(this.#deck.cards) < 0;
    this.#cardEditor = new CardEditor(card, {
      keep: (changed) => {
        if (isNew && changed === card) return remove(); // It has been restored to nothing.
        this.#pictures.push(changed.picture);
        this.#change(({ cards }) => ({
          cards:
            placeOf(cards) < 0
              ? [...cards, changed]
              : cards.map((one) => (one.id === card.id ? changed : one)),
        }));
      },
      remove,
      next: () => {
        const place = placeOf(this.#deck.cards);
        const following = place >= 0 && this.#deck.cards[place + 1];
        if (!following) return { ...this.#adding(), label: say("page.decks.another") };
        return { icon: "next", label: say("page.decks.next"), run: () => this.#edit(following) };
      },
      reportOn: (changed) => this.#reportOn(changed),
    });
  }

  /**
   * A new card joins the deck at its first change. It starts in the frame of the last one.
   * @returns {Action}
   */
  #adding() {
    const run = () => {
      const { cards } = this.#deck;
      if (cards.length >= setup.limits.cards)
        throw new Refusal("deck_full", say("page.decks.full", { limit: setup.limits.cards }));
      let number = cards.length + 1;
      while (cards.some(({ id }) => id === `card-${number}`)) number++;
      const { frame } = cards.at(-1) ?? setup.deck[0];
      const name = say("name.card", { number });
      this.#edit({ id: `card-${number}`, frame, figure: [], name, picture: NO_PICTURE });
    };
    return { icon: "plus", label: say("page.decks.add"), run };
  }

  /**
   * What can be done with a finished deck.
   * @returns {Action[]}
   */
  #uses() {
    const goTo = (/** @type {string} */ route) => (/** @type {KeptDeck} */ deck) => {
      chooseDeck(deck.id);
      location.hash = route;
    };
    const uses = { play: goTo("#/new"), print: goTo("#/print"), share, download: save };
    return Object.entries(uses).map(([name, use]) => ({
      icon: name,
      label: say(`page.decks.use.${name}`),
      run: async () => {
        const deck = this.#deck;
        const report = await call("inspect_a_deck", { deck: deck.cards, rules: {} });
        if (!isPlayable(report)) throw new Refusal("deck_unfinished", summary(deck, report));
        await use(deck);
      },
    }));
  }
}

/** @param {KeptDeck} deck */
async function save({ name, cards }) {
  download(await call("write_a_deck", { name, cards }), `${name.replace(/\.\w{3,4}$/, "")}.xlsx`);
}

/** @param {KeptDeck} deck */
async function share({ name, cards }) {
  const { code } = await call("link_a_deck", { name, cards });
  const { urls } = capabilities.otherDevices ? await call("describe_the_network") : { urls: [] };
  const url = `${urls[0] ?? location.href.split("#")[0]}#/deck-link/${code}`;
  const send = () => navigator.share({ title: name, url }).catch(() => {}); // Cancelling rejects.
  dialog(
    say("page.decks.use.share"),
    html("p", {}, say("page.decks.link.about")),
    copyable(say("page.invite.link"), url),
    "share" in navigator &&
      button({ icon: "share", label: say("page.decks.link.send"), run: send }),
    cards.some((card) => isOwn(card.picture)) &&
      html("p", { class: "ruling" }, say("page.decks.images_stay")),
    !capabilities.isInBrowser && html("p", { class: "aside" }, say("page.decks.link.elsewhere")),
  );
}
