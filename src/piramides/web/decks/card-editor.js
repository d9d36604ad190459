// The dialog in which one card is made. Every change is kept at once.

import { button, closeDialogs, confirmed, dialog, field } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { chooseFile } from "../core/files.js";
import { clearPassingNotice } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { capitalised, colourName, language, pieceName, say } from "../core/words.js";
import { badge, cardFigure, cardPicture } from "../game/cards.js";
import { PIECES, picture } from "../table/shapes.js";
import { addImage } from "./images.js";
import { pieceShape } from "./report.js";
import { NO_PICTURE, faceOf } from "./store.js";

/**
 * @typedef {object} CardOwner
 * @property {(card: CardJson) => void} keep
 * @property {(card: CardJson) => void} remove
 * @property {(card: CardJson) => Action} next
 * @property {(card: CardJson) => DeckReport | undefined} reportOn
 */

const LARGE_FIRST = [3, 2, 1].flatMap((size) => PIECES.filter((one) => one.endsWith(String(size))));

export class CardEditor {
  #preview = html("div", { class: "preview" });
  #prompt = html("p", { class: "next-tap", role: "status" });
  #pyramids = html("div", { class: "fives", role: "group" });
  #frames = html("div", { class: "fives frames", role: "group" });
  #actions = html("div", { class: "card-actions" });
  #card;
  #original;
  #owner;

  /**
   * @param {CardJson} card
   * @param {CardOwner} owner
   */
  constructor(card, owner) {
    this.#card = card;
    this.#original = card;
    this.#owner = owner;
    this.#pyramids.setAttribute("aria-label", say("page.decks.figure"));
    this.#frames.setAttribute("aria-label", say("page.decks.frame"));
    this.#open();
  }

  refresh() {
    const card = this.#card;
    const step = ["bottom", "middle", "top"][card.figure.length];
    const report = step ? undefined : this.#owner.reportOn(card);
    const repeat = report?.repeats.includes(card.id) && say("page.decks.repeat");
    const fault = report?.card_faults[card.id] ?? repeat;
    const prompt = fault || say(`page.decks.tap.${step ?? "done"}`);
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    this.#prompt.classList.toggle("problem", Boolean(fault));
    renderOnChange(this.#preview, card, () => [cardFigure(faceOf(card))]);
    renderOnChange(this.#pyramids, card.figure, () => LARGE_FIRST.map((one) => this.#pyramid(one)));
    renderOnChange(this.#frames, card.frame, () => this.#frameChoices());
    renderOnChange(this.#actions, [card === this.#original, step], () => this.#buttons());
  }

  #open() {
    clearPassingNotice();
    const run = () => this.#choosePicture();
    const details = html(
      "div",
      { class: "stack" },
      ...this.#nameFields(),
      button({ icon: "picture", label: say("page.decks.picture"), run }),
    );
    dialog(
      say("page.decks.card"),
      html("div", { class: "card-details" }, this.#preview, details),
      html("div", { class: "card-figure" }, this.#prompt, this.#pyramids, this.#frames),
      this.#actions,
    ).classList.add("card-editor");
    this.refresh();
  }

  /** @param {Partial<CardJson>} changes */
  #change(changes) {
    this.#owner.keep((this.#card = { ...this.#card, ...changes }));
    this.refresh();
  }

  /** One field names the card in both languages, unless its maker has given it two names. */
  #nameFields() {
    const { name } = faceOf(this.#card);
    const isOurs = setup.deck.some((card) => card.name.en === name.en && card.name.es === name.es);
    const input = (/** @type {string} */ value, /** @type {(text: string) => void} */ use) => {
      /** @type {HTMLInputElement} */
      const element = html("input", {
        value,
        maxlength: setup.limits.name_length,
        autocomplete: "off",
        enterkeyhint: "done",
        onfocus: () => element.select(),
        oninput: () => use(element.value.trim() || value),
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && element.blur(),
      });
      return element;
    };
    if (name.es === name.en || isOurs)
      return [
        field(
          say("page.decks.card_name"),
          input(name[language], (text) => this.#change({ name: text })),
        ),
      ];
    return /** @type {Language[]} */ (["es", "en"]).map((written) =>
      field(
        say(`page.print.in.${written}`),
        input(name[written], (text) =>
          this.#change({ name: { ...faceOf(this.#card).name, [written]: text } }),
        ),
      ),
    );
  }

  /**
   * A tap adds a pyramid on top, or takes it off with those above it. On a full figure, it starts a new one.
   * @param {Piece} piece
   */
  #pyramid(piece) {
    const { figure } = this.#card;
    const isChosen = figure.includes(piece);
    const kept = figure.length < setup.deck[0].figure.length ? figure : [];
    const changed = isChosen ? figure.slice(0, figure.indexOf(piece)) : [...kept, piece];
    const run = () => this.#change({ figure: changed });
    return choice(piece, pieceName(piece), isChosen, run, pieceShape(piece));
  }

  #frameChoices() {
    return [...new Set(setup.deck.map((card) => card.frame))].map((frame) => {
      const label = say("page.decks.frame_of", { colour: colourName(frame) });
      const run = () => this.#change({ frame });
      const element = choice(frame, label, frame === this.#card.frame, run, badge(frame));
      element.classList.add(frame);
      return element;
    });
  }

  #buttons() {
    const remove = { icon: "trash", label: say("page.decks.remove_card.label") };
    const ask = () =>
      confirmed(
        { ...remove, run: () => this.#owner.remove(this.#card) },
        say("page.decks.remove_card.warning", { name: faceOf(this.#card).name[language] }),
      );
    const undo = () => {
      this.#owner.keep((this.#card = this.#original));
      this.#open();
    };
    const disabled = this.#card === this.#original;
    const next = this.#owner.next(this.#card);
    const isHalfMade = [1, 2].includes(this.#card.figure.length);
    return [
      button({ ...remove, run: ask, style: "bare" }),
      button({ icon: "undo", label: say("page.decks.undo"), run: undo, style: "bare", disabled }),
      button({ icon: "check", label: say("page.decks.done"), run: closeDialogs, style: "bare" }),
      button({ ...next, style: "primary", disabled: isHalfMade }),
    ];
  }

  #choosePicture() {
    const choose = (/** @type {string} */ id) => {
      const isUnnamed =
        this.#card.name === say("name.card", { number: this.#card.id.split("-")[1] });
      const name = isUnnamed && setup.deck.find((card) => card.id === id)?.name;
      this.#change(name ? { picture: id, name } : { picture: id });
      this.#open();
    };
    const own = () =>
      chooseFile("image/png,image/jpeg", async (file) => choose(await addImage(file)));
    const ours = setup.deck.map(({ id, name }) =>
      choice(
        id,
        name[language],
        id === this.#card.picture,
        () => choose(id),
        picture("0 0 100 100", cardPicture(id)),
      ),
    );
    dialog(
      say("page.decks.picture"),
      html(
        "div",
        { class: "row" },
        button({
          icon: "picture",
          label: say("page.decks.own_picture"),
          run: own,
          style: "primary",
        }),
        button({
          icon: "hide",
          label: say("page.decks.no_picture"),
          run: () => choose(NO_PICTURE),
        }),
        button({ icon: "back", label: say("page.decks.back"), run: () => this.#open() }),
      ),
      html("p", { class: "aside" }, say("page.decks.images_stay")),
      html("div", { class: "fives pictures" }, ...ours),
    );
  }
}

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} isChosen
 * @param {() => void} onclick
 * @param {Node} shape
 */
function choice(key, label, isChosen, onclick, shape) {
  const attributes = {
    type: "button",
    class: "swatch",
    "data-key": key,
    "aria-label": capitalised(label),
    "aria-pressed": String(isChosen),
    onclick,
  };
  return html("button", attributes, shape);
}
