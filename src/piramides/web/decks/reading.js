// Reading a deck from a spreadsheet, with the images that it names or holds, and keeping it.

import { Refusal, call } from "../backend/index.js";
import { listed, say } from "../core/words.js";
import { isOwn, withEarlierPhotos } from "./edits.js";
import { addImage } from "./images.js";
import {
  cardOf,
  changeDeck,
  faceOf,
  findOrAddDeck,
  keptDeck,
  keptDecks,
  setRemoved,
} from "./store.js";

/**
 * @typedef {object} Kept
 * @property {string} id The new deck's.
 * @property {string[]} warnings
 * @property {string} [earlier] The id of another deck of that name.
 * @property {string[]} blank The cards of whose picture the file says nothing.
 */

/** @param {File[]} files */
export function sheetAmong(files) {
  return files.find((file) => !isImage(file)) ?? files[0];
}

/** @param {File} file */
function isImage({ type }) {
  return type.startsWith("image/");
}

/** @param {File} sheet */
export async function readSheet(sheet) {
  if (isImage(sheet)) throw new Refusal("only_images", say("page.decks.only_images"));
  return call("read_a_deck", sheet).catch((error) => {
    // A server refuses it by its size alone, and cannot tell why it is so large.
    if (error.code === "file_too_large" && /\.xlsx$/i.test(sheet.name))
      error.message += ` ${say("page.decks.large_workbook")}`;
    throw error;
  });
}

/**
 * Keeps the cards as a new deck. A page sees only the files that were chosen, so an image that is
 * named and not among them comes from the last deck of this name, if that has one for the card.
 * @param {UploadedDeck} read
 * @param {File[]} files
 * @returns {Promise<Kept>}
 */
export async function keepSheet(read, files) {
  const name = sheetAmong(files).name.replace(/(.)\.\w{3,4}$/, "$1");
  const earlier = keptDecks().find((deck) => deck.name === name);
  const { pictures, warnings } = await addImages(read, files);
  const brought = read.faces.map((face) =>
    cardOf({ ...face, picture_id: pictures.get(face.id) ?? face.picture_id }),
  );
  const lacking = Object.keys(read.image_files).filter((id) => !pictures.has(id));
  const cards = withEarlierPhotos(brought, earlier?.cards ?? [], lacking);
  const missing = cards
    .filter(
      ({ id, picture }) => read.image_files[id] && !isOwn(picture) && !fileFor(read, id, files),
    )
    .map(({ id }) => read.image_files[id]);
  if (missing.length)
    warnings.push(say("page.decks.not_chosen", { names: listed([...new Set(missing)]) }));
  const id = await findOrAddDeck(name, cards);
  const blank = read.cards.filter((card) => !card.picture && !pictures.has(card.id));
  return {
    id,
    warnings,
    blank: blank.map((card) => card.id),
    earlier: earlier?.id === id ? undefined : earlier?.id,
  };
}

/**
 * Removes the earlier deck, whose photos pass to the cards for which the file chose no picture.
 * @param {Kept} kept
 */
export async function replaceEarlier({ id, earlier = "", blank }) {
  const old = keptDeck(earlier)?.cards ?? [];
  await changeDeck(id, (deck) => ({ ...deck, cards: withEarlierPhotos(deck.cards, old, blank) }));
  await setRemoved(earlier, true);
}

/**
 * @param {UploadedDeck} read
 * @param {File[]} files
 */
async function addImages(read, files) {
  /** By card. @type {Map<string, string>} */
  const pictures = new Map();
  /** By file, or by a pasted one's content. Several cards may share it. @type {Map<unknown, string | null>} */
  const added = new Map();
  /** @type {string[]} */
  const warnings = [];
  for (const card of read.cards) {
    const [chosen, pasted] = [fileFor(read, card.id, files), read.pasted_images[card.id]];
    const source = chosen ?? pasted;
    if (source && !added.has(source)) {
      const bytes = () => Uint8Array.from(atob(pasted), (byte) => byte.charCodeAt(0));
      const id = await addImage(chosen ?? new File([bytes()], faceOf(card).name.en)).catch(
        (error) => {
          if (!(error instanceof Refusal)) throw error;
          warnings.push(error.message);
          return null;
        },
      );
      added.set(source, id);
    }
    const id = added.get(source);
    if (id) pictures.set(card.id, id);
  }
  return { pictures, warnings };
}

/**
 * Finds a card's image, however its file system spells the name.
 * @param {UploadedDeck} read
 * @param {string} card
 * @param {File[]} files
 */
function fileFor({ image_files }, card, files) {
  const plain = (/** @type {string} */ path) =>
    path
      .replace(/.*[/\\]/, "")
      .replace(/\s+/g, " ")
      .normalize()
      .toLowerCase();
  const wanted = image_files[card];
  return wanted ? files.find((file) => plain(file.name) === plain(wanted)) : undefined;
}
