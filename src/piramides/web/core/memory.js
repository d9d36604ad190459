// What this browser remembers: preferences, and its token for each room.

// One host may serve several editions under different paths.
const PREFIX = `piramides${location.pathname}`;

/**
 * Where storage is refused, things last until the tab closes.
 * @type {Map<string, string>}
 */
const fallback = new Map();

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
  }
}

/** @returns {Record<string, {token?: string, request?: string, name?: string, at: number}>} */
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
 * The same until a token arrives, so that a retry, even after a reload, gets the same seat.
 * @param {string} id
 */
export function requestIdFor(id) {
  // Not randomUUID, which does not exist over plain HTTP.
  const request = rooms()[id]?.request ?? crypto.getRandomValues(new Uint32Array(6)).join("-");
  remember("rooms", { ...rooms(), [id]: { ...rooms()[id], request, at: Date.now() } });
  return request;
}

/**
 * The name of a join that was sent and never answered. It may have taken a seat.
 * @param {string} id
 */
export function unansweredJoin(id) {
  return rooms()[id]?.name;
}

/**
 * @param {string} id
 * @param {string | undefined} name
 */
export function noteJoin(id, name) {
  remember("rooms", { ...rooms(), [id]: { ...rooms()[id], name } });
}

/** @param {string} id */
export function forgetRoom(id) {
  const kept = rooms();
  delete kept[id];
  remember("rooms", kept);
}

/** The latest first. */
export function knownRooms() {
  return Object.entries(rooms())
    .filter(([, room]) => room.token)
    .map(([id, room]) => ({ id, at: room.at }))
    .sort((one, other) => other.at - one.at);
}
