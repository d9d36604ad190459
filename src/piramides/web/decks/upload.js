// Reading a deck from a spreadsheet, with the images that it names, and keeping it.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { chooseFile, download } from "../core/files.js";
import { language, listed, say } from "../core/words.js";
import { addImage, eraseUnused } from "./images.js";
import { NO_PICTURE, addDeck, cardOf, keepDeck, keptDecks } from "./store.js";

const FAULTS_SHOWN_AT_FIRST = 3;
const FILE_TYPES = ".xlsx,.csv,.tsv,.txt,.png,.jpg,.jpeg";

/** @typedef {{files: File[], language: Language, refusal?: string, warnings?: string[]}} Reading */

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

  buttons() {
    const upload = () => chooseFile(FILE_TYPES, (...files) => this.#start(files), true);
    const template = async () => download(await call("get_the_deck_template"), "piramides.xlsx");
    return [
      button({ icon: "folder", label: say("page.own_deck.upload"), run: upload }),
      button({ icon: "download", label: say("page.own_deck.template"), run: template }),
    ];
  }

  get hasWarnings() {
    return Boolean(this.#last?.warnings?.length);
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
    const [last, isReading] = [this.#last, Boolean(this.#pending)];
    const hasMessages = last?.refusal || last?.warnings?.length;
    if (last && hasMessages && last.language !== language) return this.#start(last.files);
    const name = last ? sheetAmong(last.files).name : "";
    renderOnChange(this.element, [name, isReading, last], () => [
      isReading && html("p", {}, say("page.own_deck.reading", { name })),
      last?.refusal && faultList(this.#refusedLine(name), last.refusal),
      ...(last?.warnings ?? []).map((warning) => html("p", { class: "ruling" }, warning)),
    ]);
  }

  /** @param {File[]} files */
  #start(files) {
    this.#pending = this.#read((this.#last = { files, language }));
    this.refresh();
  }

  /** @param {Reading} reading */
  async #read(reading) {
    const sheet = sheetAmong(reading.files);
    const answer = await readSheet(sheet).catch(refusalOf);
    const images = answer instanceof Refusal ? null : await addImages(answer, reading.files);
    if (this.#last !== reading) return; // A later choice has replaced it.
    this.#pending = undefined;
    if (answer instanceof Refusal) {
      reading.refusal = answer.message;
      this.#onDone();
    } else if (images) {
      reading.warnings = [...answer.warnings, ...images.warnings];
      this.#onDone(keepUploaded(sheet.name, images.cards));
      announce(say("page.decks.kept", { name: sheet.name }));
    }
    this.refresh();
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** @param {File} file */
async function readSheet(file) {
  if (isImage(file)) throw new Refusal("only_images", say("page.decks.only_images"));
  return call("read_a_deck", file);
}

/** @param {File} file */
function isImage({ type }) {
  return type.startsWith("image/");
}

/** @param {unknown} error */
function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {File[]} files */
function sheetAmong(files) {
  return files.find((file) => !isImage(file)) ?? files[0];
}

/**
 * Gives the cards the images that they name. A page sees only the files that were chosen.
 * @param {UploadedDeck} deck
 * @param {File[]} files
 */
async function addImages({ faces, image_files: wanted }, files) {
  const plain = (/** @type {string} */ path) =>
    path
      .replace(/.*[/\\]/, "")
      .normalize()
      .toLowerCase();
  /** @type {Map<string, string>} */
  const ids = new Map();
  const [missing, warnings] = /** @type {string[][]} */ ([[], []]);
  for (const name of new Set(Object.values(wanted))) {
    const file = files.find((one) => plain(one.name) === plain(name));
    const added = file && (await addImage(file).catch(refusalOf));
    if (!added) missing.push(name);
    else if (added instanceof Refusal) warnings.push(added.message);
    else ids.set(name, added);
  }
  if (missing.length) warnings.push(say("page.decks.not_chosen", { names: listed(missing) }));
  const cards = faces.map((face) =>
    cardOf({ ...face, picture_id: ids.get(wanted[face.id]) ?? face.picture_id }),
  );
  return { cards, warnings };
}

/**
 * Keeps the cards as a new deck. If they are those of an earlier upload, it only gains the pictures.
 * @param {string} name
 * @param {CardJson[]} cards
 */
function keepUploaded(name, cards) {
  const plain = (/** @type {CardJson[]} */ all) =>
    JSON.stringify(all.map(({ id, frame, figure, name }) => [id, frame, figure, name]));
  const earlier = keptDecks().find(
    (deck) => deck.isAsUploaded && plain(deck.cards) === plain(cards),
  );
  if (!earlier) return addDeck(name, cards, true);
  const pictured = cards.map((card, n) => (card.picture === NO_PICTURE ? earlier.cards[n] : card));
  keepDeck({ ...earlier, cards: pictured });
  eraseUnused(earlier.cards.map((card) => card.picture));
  return earlier.id;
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
