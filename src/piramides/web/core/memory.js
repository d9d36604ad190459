// What this browser remembers: preferences, and its token for each room.

// One host may serve several editions under different paths.
export const PREFIX = `piramides${location.pathname.replace(/index\.html$/, "")}`;

/**
 * Where storage is refused, things are kept in the tab's history, which survives a reload.
 * @type {Map<string, string>}
 */
const fallback = new Map(recallInTab("memory") ?? []);
addEventListener("hashchange", () => fallback.size && rememberInTab("memory", [...fallback]));

/**
 * @typedef {object} RoomMemory
 * @property {string} [token]
 * @property {number} at When it last changed, as far as this browser knows.
 * @property {string} [request] The id of a join or a claim that has had no token yet.
 * @property {string} [name] That of a join that was never answered. It may have taken a seat.
 * @property {boolean} [hasEnded]
 */

export function isStorageBlocked() {
  return fallback.size > 0;
}

/**
 * Reads what `rememberInTab` kept for this entry of the tab's history.
 * @param {string} name
 * @returns {any}
 */
export function recallInTab(name) {
  return history.state?.[name];
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function rememberInTab(name, value) {
  try {
    history.replaceState({ ...history.state, [name]: value }, "");
  } catch {
    // Safari limits how often this may be done. It only matters after a reload.
  }
}

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(fallback.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, JSON.stringify(value));
    rememberInTab("memory", [...fallback]);
  }
}

/** @param {string} name */
export function forget(name) {
  if (fallback.delete(name)) rememberInTab("memory", [...fallback]);
  if (recall(name) !== null) localStorage.removeItem(PREFIX + name);
}

/** Lists the name of everything that is remembered. */
export function rememberedNames() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const names = own.map((key) => key.slice(PREFIX.length)).filter((name) => !name.includes("/"));
    return [...new Set([...names, ...fallback.keys()])];
  } catch {
    return [...fallback.keys()];
  }
}

/** @returns {Record<string, RoomMemory>} */
function rooms() {
  return recall("rooms") ?? {};
}

/** @param {string} id */
export function tokenFor(id) {
  return rooms()[id]?.token ?? null;
}

/**
 * @param {string} id
 * @param {string} token
 */
export function keepToken(id, token) {
  remember("rooms", { ...rooms(), [id]: { token, at: Date.now() } });
}

/**
 * Returns an id that stays the same until a token arrives, so that a retry, even after a reload, gets the same seat.
 * @param {string} id
 */
export function requestIdFor(id) {
  // Not randomUUID, which does not exist over plain HTTP.
  const request = rooms()[id]?.request ?? crypto.getRandomValues(new Uint32Array(6)).join("-");
  remember("rooms", { ...rooms(), [id]: { ...rooms()[id], request, at: Date.now() } });
  return request;
}

/**
 * @param {string} id
 * @returns {RoomMemory | undefined}
 */
export function roomMemory(id) {
  return rooms()[id];
}

/**
 * Updates what is known of a room, if this browser has anything to do with it.
 * @param {string} id
 * @param {Partial<RoomMemory>} changes
 */
export function noteRoom(id, changes) {
  const known = rooms();
  if (known[id]) remember("rooms", { ...known, [id]: { ...known[id], ...changes } });
}

/**
 * The version of a room up to which its news has been shown here.
 * @param {string} id
 * @returns {number | null}
 */
export function toldUpTo(id) {
  return recall("told")?.[id] ?? null;
}

/**
 * Notes that version. It is kept apart from the tokens, because it is written at every move: a
 * write from one tab could otherwise undo the token that another has just stored.
 * @param {string} id
 * @param {number} version
 */
export function noteTold(id, version) {
  if (tokenFor(id)) remember("told", { ...recall("told"), [id]: version });
}

/** @param {string} id */
export function forgetRoom(id) {
  const kept = rooms();
  delete kept[id];
  remember("rooms", kept);
  remember("told", { ...recall("told"), [id]: undefined });
}

/** Lists the rooms that this browser has a token for: those not known to have ended, then the latest. */
export function knownRooms() {
  return Object.entries(rooms())
    .filter(([, room]) => room.token)
    .map(([id, { at, hasEnded = false }]) => ({ id, at, hasEnded }))
    .sort((one, other) => Number(one.hasEnded) - Number(other.hasEnded) || other.at - one.at);
}
