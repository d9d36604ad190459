// The controls for uploading a deck, and what they say of how it went.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { buttons } from "../core/controls.js";
import { html } from "../core/elements.js";
import { IMAGE_FILES, SHEET_FILES, chooseFile, download } from "../core/files.js";
import { render } from "../core/render.js";
import { language, say } from "../core/words.js";
import { keepSheet, readSheet, replaceEarlier, sheetAmong } from "./reading.js";

/** @import { Kept } from "./reading.js" */
/**
 * @typedef {object} Reading
 * @property {File[]} files
 * @property {Language} language That of its messages.
 * @property {string} [refusal]
 * @property {string[]} [warnings] About the sheet.
 * @property {Kept} [kept]
 */

const FAULTS_SHOWN_AT_FIRST = 3;

export class DeckUpload {
  /** Shows how the last upload went. */
  element = html("div", { class: "stack upload" });
  /** @type {Reading | undefined} */
  #last;
  /** @type {Promise<void> | undefined} */
  #pending;
  #onDone;
  #refusedLine;

  /**
   * @param {(id?: string) => void} onDone Gets the deck's id, unless the file was refused.
   * @param {(name: string) => string} refusedLine Says what comes of a refusal.
   */
  constructor(onDone, refusedLine) {
    this.#onDone = onDone;
    this.#refusedLine = refusedLine;
  }

  /** @returns {Action[]} */
  actions() {
    const start = (/** @type {File[]} */ ...files) => this.#start({ files, language });
    const upload = () => chooseFile(`${SHEET_FILES},${IMAGE_FILES}`, start, true);
    const template = async () => download(await call("get_the_deck_template"), "piramides.xlsx");
    return [
      { icon: "folder", label: say("page.own_deck.upload"), run: upload },
      { icon: "download", label: say("page.own_deck.template"), run: template },
    ];
  }

  /** Whether the last upload left something to read or to decide. */
  get hasMessages() {
    const { refusal, warnings, kept } = this.#last ?? {};
    return Boolean(refusal || warnings?.length || kept?.warnings.length || kept?.earlier);
  }

  /** Waits for a file that is being read, and throws if that file is refused. */
  async finished() {
    const wasReading = this.#pending;
    while (this.#pending) await this.#pending;
    const last = this.#last;
    if (wasReading && last?.refusal)
      throw new Refusal("deck_refused", this.#refusedLine(sheetAmong(last.files).name));
  }

  clear() {
    this.#last = this.#pending = undefined;
    this.refresh();
  }

  refresh() {
    const last = this.#last;
    // Only the backend can word its messages again.
    if (last && this.hasMessages && last.language !== language)
      return this.#start({ files: last.files, language, kept: last.kept });
    const [name, kept] = [last ? sheetAmong(last.files).name : "", last?.kept];
    const decide = async (/** @type {boolean} */ replaces) => {
      if (!kept) return;
      if (replaces) await replaceEarlier(kept);
      kept.earlier = undefined;
      this.#onDone(kept.id);
      this.refresh();
    };
    render(this.element, uploadView, {
      name,
      isReading: Boolean(this.#pending),
      refusal: last?.refusal ? [this.#refusedLine(name), ...last.refusal.split("\n")] : undefined,
      warnings: [...(last?.warnings ?? []), ...(kept?.warnings ?? [])],
      decide: kept?.earlier ? decide : undefined,
    });
  }

  /** @param {Reading} reading */
  #start(reading) {
    this.#pending = this.#read((this.#last = reading));
    this.refresh();
  }

  /** @param {Reading} reading */
  async #read(reading) {
    const [sheet, wasKept] = [sheetAmong(reading.files), Boolean(reading.kept)];
    try {
      const read = await readSheet(sheet);
      if (this.#last === reading) reading.kept ??= await keepSheet(read, reading.files);
      reading.warnings = read.warnings;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reading.refusal = error.message;
    }
    if (this.#last !== reading) return; // A later choice has replaced it.
    this.#pending = undefined;
    if (!wasKept) this.#onDone(reading.kept?.id);
    if (!wasKept && reading.kept) announce(say("page.decks.kept", { name: sheet.name }));
    this.refresh();
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {object} data
 * @param {string} data.name
 * @param {boolean} data.isReading
 * @param {string[]} [data.refusal] What comes of it, its heading, and then each fault.
 * @param {string[]} data.warnings
 * @param {(replaces: boolean) => unknown} [data.decide] Given if a deck of that name was here.
 */
function uploadView({ name, isReading, refusal, warnings, decide }) {
  const choices = buttons([
    { icon: "cards", label: say("page.decks.twin.keep"), run: () => decide?.(false) },
    { icon: "exchange", label: say("page.decks.twin.replace"), run: () => decide?.(true) },
  ]);
  const question = html("p", {}, say("page.decks.twin.about", { name }));
  return [
    isReading && html("p", {}, say("page.own_deck.reading", { name })),
    refusal && faultList(refusal),
    decide &&
      html("div", { class: "ruling stack" }, question, html("div", { class: "row" }, ...choices)),
    ...warnings.map((warning) => html("p", { class: "ruling" }, warning)),
  ];
}

/** @param {string[]} refusal The first faults are listed, with the rest a tap away. */
function faultList([outcome, heading, ...faults]) {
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
