// The decks that this browser keeps.

import { now } from "../core/clock.js";
import { recall, remember } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { randomText } from "../core/random.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { contentOf } from "../store/merge.js";
import { all, askToKeep, get, hasUnsaved, update } from "../store/tables.js";

export const NO_PICTURE = "none";
export const ID_LENGTH = 16;
/** For how long a removed deck can be brought back. */
export const DAYS_REMOVED = 30;

/** Lists the decks, latest first. */
export function keptDecks() {
  return all("decks")
    .filter((deck) => !deck.removedAt)
    .sort((one, other) => other.at - one.at);
}

export function removedDecks() {
  return all("decks").filter((deck) => deck.removedAt);
}

/** @param {string | null} id */
export function keptDeck(id) {
  const deck = get("decks", id ?? "");
  return deck?.removedAt ? undefined : deck;
}

/**
 * Its name, with a number if an earlier deck has the same.
 * @param {KeptDeck} deck
 */
export function titleOf({ name, addedAt }) {
  const earlier = keptDecks().filter((other) => other.name === name && other.addedAt < addedAt);
  return earlier.length ? `${name} (${earlier.length + 1})` : name;
}

/**
 * @param {string} id
 * @param {(deck: KeptDeck) => KeptDeck} change
 */
export async function changeDeck(id, change) {
  await update("decks", id, (deck) => deck && { ...change(deck), at: now() });
  if (hasUnsaved()) notify(say("page.decks.not_kept"));
}

/** @param {string} id Resolves once the changes made to that deck so far are stored. */
export function whenStored(id) {
  return update("decks", id, (deck) => deck);
}

/**
 * Returns the id of a deck with just this name and these cards, and adds one if there is none.
 * @param {string} name
 * @param {CardJson[]} cards
 */
export async function findOrAddDeck(name, cards) {
  const same = keptDecks().find((deck) => contentOf(deck) === contentOf({ name, cards }));
  if (same) return same.id;
  const [id, at] = [randomText(ID_LENGTH), now()];
  await update("decks", id, () => ({ id, origin: id, name, cards, addedAt: at, at }));
  if (hasUnsaved()) notify(say("page.decks.not_kept"));
  askToKeep();
  return id;
}

/**
 * @param {string} id
 * @param {boolean} isRemoved False brings it back.
 */
export function setRemoved(id, isRemoved) {
  return update(
    "decks",
    id,
    (deck) => deck && { ...deck, removedAt: isRemoved ? now() : undefined },
  );
}

/** The deck for the next game or print. With none, that is the standard deck. */
export function chosenDeck() {
  return keptDeck(recall("chosen-deck"));
}

/** @param {string} id Empty for the standard deck. */
export function chooseDeck(id) {
  remember("chosen-deck", id);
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
