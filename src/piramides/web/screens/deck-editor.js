// Editing one deck. The backend finds its faults, a moment after each change.

import { Refusal, call } from "../backend/index.js";
import { after } from "../core/clock.js";
import { button, buttons, closeDialogs, field, link, reportingRefusals } from "../core/controls.js";
import { html } from "../core/elements.js";
import { randomText } from "../core/random.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { language, listed, say } from "../core/words.js";
import { CardEditor } from "../decks/card-editor.js";
import { edited, isOwn, undoing } from "../decks/edits.js";
import { loadImages } from "../decks/images.js";
import { balanceView, isPlayable, summary } from "../decks/report.js";
import { saveAsWorkbook, shareAsLink } from "../decks/sending.js";
import * as decks from "../decks/store.js";
import { cardButton, hasPicture } from "../game/cards.js";
import { frame } from "./frame.js";

/** @import { Edit } from "../decks/edits.js" */
/** @typedef {Record<"name" | "status" | "undo" | "grid" | "balance", HTMLElement>} Parts */

const MS_BEFORE_CHECKING = 250;
const MS_UNTIL_STALE = 2000;

/** @param {string} id */
export async function deckEditorPage(id) {
  const deck = decks.keptDeck(id);
  if (!deck) throw new Refusal("no_such_deck", say("page.decks.not_here"));
  await loadImages(deck.cards.map((card) => card.picture));
  return new DeckEditorPage(deck);
}

class DeckEditorPage {
  element = html("div");
  /** @type {HTMLInputElement} */
  #name = html("input", {
    maxlength: setup.limits.name_length,
    autocomplete: "off",
    oninput: () => this.#change({ name: this.#name.value.trim() || say("page.decks.new") }),
  });
  /** @type {Parts} */
  #parts = {
    name: this.#name,
    status: html("div", { class: "stack", role: "status" }),
    undo: html("div", { class: "undo" }),
    grid: html("div", { class: "card-grid" }),
    balance: html("div", { class: "stack" }),
  };
  /** The last report, and the deck as it was then. @type {{deck: KeptDeck, report: DeckReport} | undefined} */
  #checked;
  #checking = new AbortController();
  #leaving = new AbortController();
  /** @type {CardEditor | undefined} */
  #cardEditor;
  /** What undoes each change made in this tab, oldest first. @type {{edit: Edit, typedIn: string}[]} */
  #undos = [];
  #deck;

  /** @param {KeptDeck} deck */
  constructor(deck) {
    this.#deck = deck;
    const { signal } = this.#leaving;
    addEventListener("stored", () => this.#follow(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.refresh();
  }

  leave() {
    this.#checking.abort();
    this.#leaving.abort();
  }

  refresh() {
    this.#draw();
    this.#check();
  }

  /** Shows the deck as it is stored, whichever tab has changed it. */
  async #follow() {
    const deck = decks.keptDeck(this.#deck.id);
    if (!deck) return location.replace("#/decks");
    if (JSON.stringify(deck) === JSON.stringify(this.#deck)) return;
    this.#deck = deck;
    this.refresh();
    const unseen = deck.cards.filter((card) => isLost(card)).map((card) => card.picture);
    if (unseen.length) await loadImages(unseen).then(() => this.#draw());
  }

  #draw() {
    const [{ id, name, cards }, parts, checked] = [this.#deck, this.#parts, this.#checked];
    const [add, uses, remove] = [this.#adding(), this.#uses(), () => decks.setRemoved(id, true)];
    render(this.element, layoutView, { parts, add, uses, remove });
    render(parts.undo, buttons, [this.#undoAction()]);
    if (this.#name !== document.activeElement) this.#name.value = name;
    const faces = cards.map((card) => {
      const fault = this.#reportOn(card)?.card_faults[card.id];
      const isRepeat = Boolean(this.#reportOn(card)?.repeats.includes(card.id));
      return { face: decks.faceOf(card), fault, isRepeat, isLost: isLost(card) };
    });
    render(parts.grid, gridView, { faces, edit: (place) => this.#edit(cards[place]) });
    const isCurrent = checked && checked.deck.cards.length === cards.length;
    const headline = isCurrent ? summary(checked.deck, checked.report) : say("page.decks.checking");
    render(parts.status, statusView, { headline, faces, warnings: checked?.report.warnings ?? [] });
    if (checked) render(parts.balance, balanceView, checked);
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
    after(this.#checked ? MS_BEFORE_CHECKING : 0, () => reportingRefusals(ask));
    after(MS_UNTIL_STALE, () => {
      if (signal.aborted || this.#checked?.deck === deck) return;
      this.#checked = undefined;
      this.#draw();
    });
  }

  /**
   * Returns the last report, unless this card's figure has changed since.
   * @param {CardJson} card
   */
  #reportOn({ id, figure }) {
    const was = this.#checked?.deck.cards.find((card) => card.id === id);
    return String(was?.figure) === String(figure) ? this.#checked?.report : undefined;
  }

  /** @param {Edit} edit */
  #change(edit) {
    // A name that is typed letter by letter is undone in one go.
    const isTyping =
      "name" in edit || ("fields" in edit && String(Object.keys(edit.fields)) === "name");
    const typedIn = !isTyping ? "" : "card" in edit ? edit.card.id : this.#deck.id;
    return decks.changeDeck(this.#deck.id, (deck) => {
      if (!typedIn || this.#undos.at(-1)?.typedIn !== typedIn)
        this.#undos.push({ edit: undoing(deck, edit), typedIn });
      return edited(deck, edit);
    });
  }

  /** @returns {Action} */
  #undoAction() {
    const run = () => {
      const last = this.#undos.pop();
      return last && decks.changeDeck(this.#deck.id, (deck) => edited(deck, last.edit));
    };
    return { icon: "undo", label: say("page.decks.undo"), run, disabled: !this.#undos.length };
  }

  /** @param {KeyboardEvent} event */
  #key({ key, ctrlKey, metaKey, shiftKey, target }) {
    const isUndo = key === "z" && (ctrlKey || metaKey) && !shiftKey;
    if (isUndo && !(target instanceof HTMLInputElement)) this.#undoAction().run();
  }

  /** @param {CardJson} first The card as it is now. A new one joins the deck at its first change. */
  #edit(first) {
    const place = () => this.#deck.cards.findIndex(({ id }) => id === first.id);
    const card = () => this.#deck.cards[place()] ?? first;
    this.#cardEditor = new CardEditor({
      card,
      change: (fields) => this.#change({ card: card(), fields }),
      remove: async () => {
        if (place() >= 0) await this.#change({ remove: first.id });
        closeDialogs();
      },
      undo: () => this.#undoAction(),
      next: () => {
        const following = place() >= 0 && this.#deck.cards[place() + 1];
        if (!following) return { ...this.#adding(), label: say("page.decks.another") };
        return { icon: "next", label: say("page.decks.next"), run: () => this.#edit(following) };
      },
      reportOn: (changed) => this.#reportOn(changed),
    });
  }

  /**
   * A new card starts in the frame of the last one.
   * @returns {Action}
   */
  #adding() {
    const run = async () => {
      await decks.whenStored(this.#deck.id);
      const { cards } = this.#deck;
      if (cards.length >= setup.limits.cards)
        throw new Refusal("deck_full", say("page.decks.full", { limit: setup.limits.cards }));
      const { frame } = cards.at(-1) ?? setup.deck[0];
      const [id, name] = [
        `card-${randomText(decks.ID_LENGTH)}`,
        say("name.card", { number: cards.length + 1 }),
      ];
      this.#edit({ id, frame, figure: [], name, picture: decks.NO_PICTURE });
    };
    return { icon: "plus", label: say("page.decks.add"), run };
  }

  /**
   * What can be done with a finished deck.
   * @returns {Action[]}
   */
  #uses() {
    const goTo = (/** @type {string} */ route) => (/** @type {KeptDeck} */ deck) => {
      decks.chooseDeck(deck.id);
      location.hash = route;
    };
    const uses = {
      play: goTo("#/new"),
      print: goTo("#/print"),
      share: shareAsLink,
      download: saveAsWorkbook,
    };
    return Object.entries(uses).map(([name, use]) => ({
      icon: name,
      label: say(`page.decks.use.${name}`),
      run: async () => {
        await decks.whenStored(this.#deck.id);
        const deck = this.#deck;
        const report = await call("inspect_a_deck", { deck: deck.cards, rules: {} });
        if (!isPlayable(report)) throw new Refusal("deck_unfinished", summary(deck, report));
        await use(deck);
      },
    }));
  }
}

/** @param {CardJson} card */
function isLost(card) {
  return isOwn(card.picture) && !hasPicture(decks.faceOf(card));
}

/** @typedef {{face: Card, fault?: string, isRepeat: boolean, isLost: boolean}} CheckedCard */

/** @param {{parts: Parts, add: Action, uses: Action[], remove: () => unknown}} data */
function layoutView({ parts, add, uses, remove }) {
  const side = html(
    "div",
    { class: "stack" },
    html("h2", {}, say("page.decks.balance.title")),
    parts.balance,
    html("p", { class: "aside" }, say("page.decks.kept_here"), " ", say("page.decks.images_stay")),
    html(
      "div",
      { class: "row" },
      link("back", say("page.decks.title"), "#/decks"),
      button({ icon: "trash", label: say("page.decks.remove"), run: remove }),
    ),
  );
  return frame(
    say("page.decks.editor"),
    html("div", { class: "inline" }, field(say("page.decks.name"), parts.name), parts.undo),
    parts.status,
    html("div", { class: "deck-actions" }, ...buttons([{ ...add, style: "primary" }, ...uses])),
    html("div", { class: "workbench" }, parts.grid, side),
  );
}

/** @param {{faces: CheckedCard[], edit: (place: number) => void}} data */
function gridView({ faces, edit }) {
  return faces.map(({ face, fault }, place) => {
    const element = cardButton(face, () => edit(place));
    element.classList.toggle("unformed", Boolean(fault));
    return element;
  });
}

/** @param {{headline: string, faces: CheckedCard[], warnings: string[]}} data */
function statusView({ headline, faces, warnings }) {
  const named = faces.map((one) => ({ ...one, name: one.face.name[language] }));
  const repeats = named.filter(({ isRepeat }) => isRepeat).map(({ name }) => name);
  const lines = [
    ...named.map(({ name, fault }) => fault && `${name}: ${fault}`),
    ...named.map(({ name, isLost }) => isLost && say("page.decks.lost_image", { name })),
    repeats.length > 0 && say("page.decks.repeats", { names: listed(repeats) }),
    ...warnings,
  ];
  return [
    html("p", {}, headline),
    ...lines.map((line) => line && html("p", { class: "ruling" }, line)),
  ];
}
