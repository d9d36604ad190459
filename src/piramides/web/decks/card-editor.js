// The dialog in which one card is made. Each change is kept at once.

import { button, buttons, closeDialogs, dialog, field } from "../core/controls.js";
import { html } from "../core/elements.js";
import { IMAGE_FILES, chooseFile } from "../core/files.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { capitalised, colourName, language, pieceName, say } from "../core/words.js";
import { badge, cardFigure, cardPicture } from "../game/cards.js";
import { PIECES, picture } from "../table/shapes.js";
import { addImage } from "./images.js";
import { pieceShape } from "./report.js";
import { NO_PICTURE, faceOf } from "./store.js";

/**
 * @typedef {object} CardOwner
 * @property {() => CardJson} card As it is stored or, before its first change, as it would start.
 * @property {(fields: Partial<CardJson>) => Promise<void>} change
 * @property {() => Promise<void>} remove
 * @property {() => Action} undo
 * @property {() => Action} next
 * @property {(card: CardJson) => DeckReport | undefined} reportOn
 */

const LARGE_FIRST = [3, 2, 1].flatMap((size) => PIECES.filter((one) => one.endsWith(String(size))));
const STEPS = ["bottom", "middle", "top"];

export class CardEditor {
  #preview = html("div", { class: "preview" });
  #prompt = html("p", { class: "next-tap", role: "status" });
  #pyramids = html("div", { class: "fives", role: "group" });
  #frames = html("div", { class: "fives frames", role: "group" });
  #actions = html("div", { class: "card-actions" });
  /** By language, or under "" where one field names the card in both. @type {Map<string, HTMLInputElement>} */
  #names = new Map();
  /** The figure being tapped in. It replaces a finished one only once it is finished too. @type {Tower | undefined} */
  #draft;
  #owner;

  /** @param {CardOwner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#pyramids.setAttribute("aria-label", say("page.decks.figure"));
    this.#frames.setAttribute("aria-label", say("page.decks.frame"));
    this.#open();
  }

  refresh() {
    const [owner, stored] = [this.#owner, this.#owner.card()];
    const card = { ...stored, figure: this.#draft ?? stored.figure };
    const [face, step] = [faceOf(card), STEPS[card.figure.length]];
    const report = step ? undefined : owner.reportOn(card);
    const repeat = report?.repeats.includes(card.id) && say("page.decks.repeat");
    const fault = report?.card_faults[card.id] ?? repeat;
    const prompt = fault || say(`page.decks.tap.${step ?? "done"}`);
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    this.#prompt.classList.toggle("problem", Boolean(fault));
    for (const [written, input] of this.#names) {
      if (input !== document.activeElement)
        input.value = face.name[/** @type {Language} */ (written || language)];
    }
    render(this.#preview, cardFigure, face);
    render(this.#pyramids, pyramidsView, { figure: card.figure, tap: (piece) => this.#tap(piece) });
    render(this.#frames, framesView, {
      chosen: card.frame,
      choose: (frame) => owner.change({ frame }),
    });
    const [undo, isHalfMade] = [owner.undo(), Boolean(step) && card.figure.length > 0];
    const dropTheDraft = () => this.#setDraft(undefined);
    const done = () => {
      closeDialogs();
      if (step && !STEPS[stored.figure.length]) notify(say("page.decks.figure_kept"));
    };
    render(this.#actions, buttons, [
      { icon: "trash", label: say("page.decks.remove_card"), run: owner.remove, style: "bare" },
      { ...undo, style: "bare", ...(this.#draft && { run: dropTheDraft, disabled: false }) },
      { icon: "check", label: say("page.decks.done"), run: done, style: "bare" },
      { ...owner.next(), style: "primary", disabled: isHalfMade },
    ]);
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

  /** One field names the card in both languages, unless its maker has given it two names. */
  #nameFields() {
    const { name } = faceOf(this.#owner.card());
    const isOurs = setup.deck.some((card) => card.name.en === name.en && card.name.es === name.es);
    this.#names.clear();
    return (name.es === name.en || isOurs ? [""] : ["es", "en"]).map((written) => {
      const oninput = () => {
        const text = input.value.trim();
        const both = { ...faceOf(this.#owner.card()).name, [written]: text };
        if (text) this.#owner.change({ name: written ? both : text });
      };
      /** @type {HTMLInputElement} */
      const input = html("input", {
        maxlength: setup.limits.name_length,
        autocomplete: "off",
        enterkeyhint: "done",
        onfocus: () => input.select(),
        oninput,
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && input.blur(),
      });
      this.#names.set(written, input);
      return field(say(written ? `page.print.in.${written}` : "page.decks.card_name"), input);
    });
  }

  /**
   * A tap adds a pyramid on top, or takes it off with those above it. On a full figure, it starts a new one.
   * @param {Piece} piece
   */
  async #tap(piece) {
    const stored = this.#owner.card().figure;
    const was = this.#draft ?? stored;
    const kept = STEPS[was.length] ? was : [];
    const figure = was.includes(piece) ? was.slice(0, was.indexOf(piece)) : [...kept, piece];
    if (STEPS[figure.length] && !STEPS[stored.length]) return this.#setDraft(figure);
    this.#setDraft(figure); // The next tap may come before this one is stored.
    await this.#owner.change({ figure });
    if (this.#draft === figure) this.#setDraft(undefined);
  }

  /** @param {Tower | undefined} figure */
  #setDraft(figure) {
    this.#draft = figure;
    this.refresh();
  }

  #choosePicture() {
    const choose = async (/** @type {string} */ id) => {
      const current = faceOf(this.#owner.card()).name[language];
      const isUnnamed = current === say("name.card", { number: current.replace(/\D/g, "") });
      const name = isUnnamed && setup.deck.find((card) => card.id === id)?.name;
      await this.#owner.change(name ? { picture: id, name } : { picture: id });
      this.#open();
    };
    const own = () => chooseFile(IMAGE_FILES, async (file) => choose(await addImage(file)));
    const chosen = this.#owner.card().picture;
    const ours = setup.deck.map(({ id, name }) => {
      const shape = picture("0 0 100 100", cardPicture(id));
      return choice(id, name[language], id === chosen, () => choose(id), shape);
    });
    const others = buttons([
      { icon: "picture", label: say("page.decks.own_picture"), run: own, style: "primary" },
      { icon: "hide", label: say("page.decks.no_picture"), run: () => choose(NO_PICTURE) },
      { icon: "back", label: say("page.decks.back"), run: () => this.#open() },
    ]);
    dialog(
      say("page.decks.picture"),
      html("div", { class: "row" }, ...others),
      html("p", { class: "aside" }, say("page.decks.images_stay")),
      html("div", { class: "fives pictures" }, ...ours),
    );
  }
}

/** @param {{figure: Tower, tap: (piece: Piece) => void}} data */
function pyramidsView({ figure, tap }) {
  return LARGE_FIRST.map((piece) =>
    choice(piece, pieceName(piece), figure.includes(piece), () => tap(piece), pieceShape(piece)),
  );
}

/** @param {{chosen: string, choose: (frame: string) => void}} data */
function framesView({ chosen, choose }) {
  return [...new Set(setup.deck.map((card) => card.frame))].map((frame) => {
    const label = say("page.decks.frame_of", { colour: colourName(frame) });
    const element = choice(frame, label, frame === chosen, () => choose(frame), badge(frame));
    element.classList.add(frame);
    return element;
  });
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
