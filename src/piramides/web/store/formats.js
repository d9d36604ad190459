// Reading stored contents of any version. These functions are pure.

/**
 * Turns what local storage held into records.
 * @param {Record<string, any>} memory
 */
export function fromLocalStorage(memory) {
  const { rooms, told, progress } = memory;
  const entries = (/** @type {unknown} */ value) => Object.entries(Object(value));
  const games = entries(rooms).map(([room, game]) => ({
    room,
    backend: "server", // Unless its events are in this browser, which a merge finds out.
    tokens: game?.token ? [game.token] : [],
    lostTokens: [],
    at: game?.at,
    hasEnded: game?.hasEnded,
    helped: Boolean(progress?.games?.[room]?.helped),
    told: told?.[room],
    request: game?.request,
    name: game?.name,
  }));
  const results = entries(progress?.games)
    .filter(([, game]) => game?.won !== undefined)
    .map(([room, { level, won, helped, at }]) => {
      const flags = { won: Boolean(won), helped: Boolean(helped), isOld: true };
      return { id: `${room} ${at}`, room, level, at, ...flags };
    });
  const puzzles = entries(progress?.stars).map(([id, stars]) => ({ id, stars, hadAHint: false }));
  const decks = entries(memory)
    .filter(([name]) => name.startsWith("deck:"))
    .map(([key, deck]) => {
      const [id, at] = [key.slice("deck:".length), deck?.at ?? 0];
      return { id, origin: id, name: deck?.name, cards: deck?.cards, addedAt: at, at };
    });
  return { games, results, puzzles, decks };
}

/**
 * Returns the preferences that local storage held in another form: the rules of the last games.
 * @param {Record<string, any>} memory
 */
export function upgradedPreferences(memory) {
  const rulesOf = (/** @type {any} */ old) => ({
    goals: old.goals,
    claim: old.standing ? "standing" : "formed",
    lock: old.unit ? "unit" : "pieces",
    four_colours: !old.no_four && !old.noFour,
    start: old.loose ? "loose" : "nests",
  });
  const upgraded = Object.entries(memory).flatMap(([name, last]) => {
    if (name === "last-real-game" && last && !last.rules)
      return [[name, { ...last, rules: rulesOf(last) }]];
    if (!name.startsWith("last-game") || !last?.choices || last.choices.rules) return [];
    return [[name, { ...last, choices: { ...last.choices, rules: rulesOf(last.choices) } }]];
  });
  return Object.fromEntries(upgraded);
}

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
const number = Number.isFinite;
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(fields: Record<string, Check>) => Check} */
const having = (fields) => (value) =>
  Object.entries(fields).every(([name, check]) => check(value?.[name]));
const card = having({
  id: text,
  frame: (frame) => /^(red|yellow|green|blue|black)$/.test(frame),
  figure: listOf((piece) => /^[rygbk][123]$/.test(piece)),
  name: (name) => name !== null,
});

/** @type {Record<keyof Tables, Check>} */
const IS_SOUND = {
  games: having({
    room: text,
    backend: (name) => ["server", "browser"].includes(name),
    tokens: listOf(text),
    lostTokens: listOf(text),
    at: number,
  }),
  results: having({ id: text, room: text, level: text, won: flag, helped: flag, at: number }),
  puzzles: having({ id: text, stars: number, hadAHint: flag }),
  decks: having({
    id: (id) => text(id) && /^\w+$/.test(id),
    origin: text,
    name: text,
    cards: listOf(card),
    addedAt: number,
    at: number,
  }),
  images: having({ id: text, jpeg: text, width: number, height: number }),
  events: having({ room: text, version: Number.isInteger, body: text }),
};

export const TABLES = /** @type {(keyof Tables)[]} */ (Object.keys(IS_SOUND));

/**
 * Keeps the records that can be used, and counts the rest. A file may have been edited by hand.
 * @param {Record<string, any>} unchecked
 */
export function checked(unchecked) {
  let unreadable = 0;
  const tables = TABLES.map((name) => {
    const records = [unchecked[name] ?? []].flat();
    const sound = records.filter(IS_SOUND[name]);
    unreadable += records.length - sound.length;
    return [name, sound];
  });
  return { contents: /** @type {Contents} */ (Object.fromEntries(tables)), unreadable };
}

/** @param {string} id A gathering is stored as a room is. See `rooms/tokens.py`. */
export function isGathering(id) {
  return /^g[0-9a-f]{23}$/.test(id);
}
