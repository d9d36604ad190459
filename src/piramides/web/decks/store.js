// The decks that this browser keeps. Each is remembered under its own name.

import { forget, isStorageBlocked, recall, remember, rememberedNames } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { PIECES } from "../table/shapes.js";

/**
 * @typedef {object} KeptDeck
 * @property {string} id
 * @property {string} name
 * @property {CardJson[]} cards They may be unfinished. Each has a `picture`, if only "none".
 * @property {number} at When it last changed.
 * @property {boolean} [isAsUploaded] Whether it came from a file, and has not been edited.
 */

export const NO_PICTURE = "none";
const NAME_PREFIX = "deck:";

/** Lists the decks, latest first. */
export function keptDecks() {
  return rememberedNames()
    .filter((name) => name.startsWith(NAME_PREFIX))
    .flatMap((name) => keptDeck(name.slice(NAME_PREFIX.length)) ?? [])
    .sort((one, other) => other.at - one.at);
}

/**
 * @param {string | null} id
 * @returns {KeptDeck | undefined}
 */
export function keptDeck(id) {
  const deck = recall(NAME_PREFIX + id);
  // A restored backup may have been edited by hand.
  const canBeDrawn = (/** @type {any} */ card) =>
    Array.isArray(card?.figure) &&
    card.figure.every((/** @type {any} */ one) => PIECES.includes(one));
  const isADeck = typeof deck?.name === "string" && Array.isArray(deck.cards);
  return isADeck && deck.cards.every(canBeDrawn) ? { ...deck, id } : undefined;
}

/** @param {Omit<KeptDeck, "at">} deck */
export function keepDeck({ id, ...deck }) {
  remember(NAME_PREFIX + id, { ...deck, at: Date.now() });
  if (isStorageBlocked()) notify(say("page.decks.not_kept"));
}

/**
 * Keeps a new deck under a name that no other has, and returns its id.
 * @param {string} wanted
 * @param {CardJson[]} cards
 */
export function addDeck(wanted, cards, isAsUploaded = false) {
  const taken = keptDecks().map((deck) => deck.name);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  const id = randomId();
  keepDeck({
    id,
    name,
    cards,
    isAsUploaded,
  });
  navigator.storage?.persist?.();
  return id;
}

/**
 * Returns the id of a deck with just these cards, and adds one if there is none.
 * @param {string} name
 * @param {CardJson[]} cards
 */
export function findOrAddDeck(name, cards) {
  const same = keptDecks().find((deck) => JSON.stringify(deck.cards) === JSON.stringify(cards));
  return same?.id ?? addDeck(name, cards);
}

/** @param {string} id */
export function deleteDeck(id) {
  forget(NAME_PREFIX + id);
}

/** The deck for the next game or print. With none, that is the standard deck. */
export function chosenDeck() {
  return keptDeck(recall("chosen-deck"));
}

/** @param {string} id Empty for the standard deck. */
export function chooseDeck(id) {
  remember("chosen-deck", id);
}

export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/**
 * Turns a card as the page draws it into one to keep.
 * @param {Card} face
 * @returns {CardJson}
 */
export function cardOf({ id, frame, figure, name, picture_id }) {
  const names = name.es === name.en ? name.en : name;
  return { id, frame, figure, name: names, picture: picture_id ?? NO_PICTURE };
}

/**
 * The reverse of `cardOf`.
 * @param {CardJson} card
 * @returns {Card}
 */
export function faceOf({ id, frame, figure, name = "", picture = NO_PICTURE }) {
  const { es, en } = typeof name === "string" ? { es: name, en: name } : name;
  return {
    id,
    frame,
    figure,
    name: { es: es || en || id, en: en || es || id },
    picture: setup.deck.some((standard) => standard.id === picture),
    picture_id: picture,
  };
}
