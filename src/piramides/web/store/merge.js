// Adding what a file holds to what is here. Nothing is replaced: where two copies differ, both
// stay. Merging a file twice is the same as merging it once. These functions are pure.

import { isGathering } from "./formats.js";

/** @typedef {{room: string, bodies: string[]}} Log */

/**
 * @param {Omit<Contents, "images">} here
 * @param {Contents} file
 * @param {() => string} newId
 * @returns {{writes: Contents, report: MergeReport}} `writes` has the records to put.
 */
export function merge(here, file, newId) {
  const { events, roomOf, longer, doubled } = mergeEvents(here.events, file.events, newId);
  const inBrowser = new Set([...here.events, ...events].map(({ room }) => room));
  /** @type {<T extends {room: string}>(record: T) => T} */
  const renamed = (record) => ({ ...record, room: roomOf.get(record.room) ?? record.room });
  const games = changed(here.games, file.games.map(renamed), "room", (old, game) => ({
    ...(old ? mergedGame(old, game) : game),
    ...(inBrowser.has(game.room) && { backend: /** @type {const} */ ("browser") }),
  }));
  const results = changed(here.results, file.results.map(renamed), "id", (old, result) =>
    old ? { ...old, helped: old.helped || result.helped } : result,
  );
  const puzzles = changed(here.puzzles, file.puzzles, "id", mergedPuzzle);
  const { decks, addedDecks, doubledDecks } = mergeDecks(here.decks, file.decks, newId);
  const known = new Set([...here.games.map(({ room }) => room), ...doubled]);
  const report = {
    addedGames: games
      .map(({ room }) => room)
      .filter((room) => !known.has(room) && !isGathering(room)),
    longerGames: longer,
    doubledGames: doubled,
    addedDecks,
    doubledDecks,
    results: results.length,
    puzzles: puzzles.length,
  };
  return { writes: { games, results, puzzles, decks, images: file.images, events }, report };
}

/**
 * Combines each of the file's records with the one here, and returns those that come out new.
 * @template T
 * @param {T[]} here
 * @param {T[]} file
 * @param {keyof T} key
 * @param {(old: T | undefined, record: T) => T} combine
 */
function changed(here, file, key, combine) {
  const known = new Map(here.map((record) => [record[key], record]));
  const fresh = new Map();
  for (const record of file) {
    const old = fresh.get(record[key]) ?? known.get(record[key]);
    const both = combine(old, record);
    if (JSON.stringify(both) !== JSON.stringify(old)) fresh.set(record[key], both);
  }
  return /** @type {T[]} */ ([...fresh.values()]);
}

/**
 * @param {KeptGame} here
 * @param {KeptGame} file
 * @returns {KeptGame}
 */
function mergedGame(here, file) {
  const known = [...here.tokens, ...here.lostTokens];
  const isNew = (/** @type {string} */ token) => !known.includes(token);
  return {
    ...here,
    tokens: [...here.tokens, ...file.tokens.filter(isNew)],
    lostTokens: [...here.lostTokens, ...file.lostTokens.filter(isNew)],
    at: Math.max(here.at, file.at),
    ...(file.helped && { helped: true }),
  };
}

/**
 * The best stars count, and so does any hint.
 * @param {KeptPuzzle | undefined} old
 * @param {Pick<KeptPuzzle, "id"> & Partial<KeptPuzzle>} fresh
 */
export function mergedPuzzle(old, { id, stars = 0, hadAHint = false }) {
  return {
    id,
    stars: Math.max(stars, old?.stars ?? 0),
    hadAHint: hadAHint || Boolean(old?.hadAHint),
  };
}

/**
 * Copies of one game start with the same event, whose salt is random. One that has only gone
 * further lengthens the copy here. One that has gone another way becomes a room of its own.
 * @param {KeptEvent[]} here
 * @param {KeptEvent[]} file
 * @param {() => string} newId
 */
function mergeEvents(here, file, newId) {
  /** @type {Map<string, Log[]>} */
  const copies = new Map();
  const taken = new Set();
  const add = (/** @type {Log} */ log) => {
    copies.set(log.bodies[0], [...(copies.get(log.bodies[0]) ?? []), log]);
    taken.add(log.room);
    return log;
  };
  logsOf(here).forEach(add);
  /** @type {Map<string, string>} */
  const roomOf = new Map();
  const [events, longer, doubled] = /** @type {[KeptEvent[], string[], string[]]} */ ([[], [], []]);
  for (const { room, bodies } of logsOf(file)) {
    const others = copies.get(bodies[0]) ?? [];
    const agreeing = others.filter((log) =>
      log.bodies.every((one, n) => (bodies[n] ?? one) === one),
    );
    const same = agreeing.find((log) => log.room === room) ?? agreeing[0];
    // It only adds up a table's games, each of which is kept.
    if (!same && taken.has(room) && isGathering(room)) continue;
    const log = same ?? add({ room: taken.has(room) ? newId() : room, bodies: bodies.slice(0, 1) });
    const from = same ? same.bodies.length : 0;
    roomOf.set(room, log.room);
    if (from >= bodies.length) continue;
    if (others.length && !isGathering(room)) (same ? longer : doubled).push(log.room);
    for (let n = from; n < bodies.length; n++)
      events.push({ room: log.room, version: n + 1, body: bodies[n] });
    log.bodies = bodies;
  }
  return { events, roomOf, longer, doubled };
}

/**
 * @param {KeptEvent[]} events
 * @returns {Log[]}
 */
function logsOf(events) {
  /** @type {Map<string, string[]>} */
  const logs = new Map();
  for (const { room, body } of [...events].sort((one, other) => one.version - other.version)) {
    if (!logs.has(room)) logs.set(room, []);
    logs.get(room)?.push(body);
  }
  return [...logs].map(([room, bodies]) => ({ room, bodies }));
}

/**
 * @param {KeptDeck[]} here
 * @param {KeptDeck[]} file
 * @param {() => string} newId
 */
function mergeDecks(here, file, newId) {
  const kept = new Map(here.map((deck) => [deck.id, deck]));
  const [decks, addedDecks, doubledDecks] = /** @type {[KeptDeck[], string[], string[]]} */ ([
    [],
    [],
    [],
  ]);
  for (const deck of file) {
    const copies = [...kept.values()].filter(({ origin }) => origin === deck.origin);
    const alike = copies.filter((one) => contentOf(one) === contentOf(deck));
    if (alike.some((one) => !one.removedAt)) continue;
    const id = alike[0]?.id ?? (kept.has(deck.id) ? newId() : deck.id);
    // A copy is listed after the decks that were here.
    const addedAt = Math.max(deck.addedAt, ...copies.map((one) => one.addedAt + 1));
    (copies.some((one) => !one.removedAt) ? doubledDecks : addedDecks).push(deck.name);
    kept.set(id, { ...deck, id, addedAt, removedAt: undefined });
    decks.push(/** @type {KeptDeck} */ (kept.get(id)));
  }
  return { decks, addedDecks, doubledDecks };
}

/**
 * What a person would call the deck, as text to compare.
 * @param {Pick<KeptDeck, "name" | "cards">} deck
 */
export function contentOf({ name, cards }) {
  const fields = cards.map((card) => {
    const { es, en } = typeof card.name === "object" ? card.name : { es: card.name, en: card.name };
    return [card.id, card.frame, card.figure, es, en, card.picture];
  });
  return JSON.stringify([name, fields]);
}
