// Changes to a deck. Each names only what it changes, so those of two tabs add up. These functions
// are pure.

/**
 * The fields of a card are set on the deck's own copy of it, or else it is added, at `place`.
 * @typedef {{name: string}
 *   | {card: CardJson, fields: Partial<CardJson>, place?: number}
 *   | {remove: string}} Edit
 */

/**
 * @param {KeptDeck} deck
 * @param {Edit} edit
 * @returns {KeptDeck}
 */
export function edited(deck, edit) {
  if ("name" in edit) return { ...deck, name: edit.name };
  if ("remove" in edit)
    return { ...deck, cards: deck.cards.filter(({ id }) => id !== edit.remove) };
  const cards = [...deck.cards];
  const at = cards.findIndex(({ id }) => id === edit.card.id);
  if (at >= 0) cards[at] = { ...cards[at], ...edit.fields };
  else cards.splice(edit.place ?? cards.length, 0, { ...edit.card, ...edit.fields });
  return { ...deck, cards };
}

/**
 * Returns the edit that undoes one which is about to be made.
 * @param {KeptDeck} deck
 * @param {Edit} edit
 * @returns {Edit}
 */
export function undoing(deck, edit) {
  if ("name" in edit) return { name: deck.name };
  const id = "remove" in edit ? edit.remove : edit.card.id;
  const place = deck.cards.findIndex((card) => card.id === id);
  if (place < 0) return { remove: id };
  const card = deck.cards[place];
  const changed = Object.entries(card).filter(([name]) => "fields" in edit && name in edit.fields);
  return { card, fields: Object.fromEntries(changed), place };
}

/**
 * Gives each card that has no picture yet the photo that it had in an earlier deck.
 * @param {CardJson[]} cards
 * @param {CardJson[]} earlier
 * @param {string[]} ids Those of the cards that may take one.
 */
export function withEarlierPhotos(cards, earlier, ids) {
  return cards.map((card) => {
    const { picture } = earlier.find(({ id }) => id === card.id) ?? {};
    return ids.includes(card.id) && isOwn(picture) ? { ...card, picture } : card;
  });
}

/** @param {string | null | undefined} picture */
export function isOwn(picture) {
  return Boolean(picture?.startsWith("own-"));
}
