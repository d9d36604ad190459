// The rooms' events in IndexedDB, which every tab of this site shares.

import { resultOf, transactions } from "../../core/indexed-db.js";

export { troubleOf } from "../../core/indexed-db.js";

// One host may serve several editions under different paths.
const NAME = `piramides${new URL("../../../..", import.meta.url).pathname}rooms`;
const transaction = transactions(NAME, ["room", "version"]);
const otherTabs = new BroadcastChannel(NAME);

/** @param {(room: string) => void} onChange */
export function watchOtherTabs(onChange) {
  otherTabs.onmessage = ({ data }) => onChange(data);
}

export function check() {
  return transaction("readonly", () => {});
}

/**
 * Stores an event only if it follows the room's last one, so that two tabs cannot both do so.
 * @param {string} room
 * @param {number} version
 * @param {string} body
 */
export async function append(room, version, body) {
  const isStored = await transaction("readwrite", async (store) => {
    const last = await resultOf(store.openKeyCursor(eventsOf(room), "prev"));
    const lastVersion = last ? /** @type {[string, number]} */ (last.key)[1] : 0;
    if (version === lastVersion + 1) store.add({ room, version, body });
    return version === lastVersion + 1;
  });
  if (isStored) otherTabs.postMessage(room);
  return isStored;
}

/** @param {string} room */
export async function load(room) {
  const events = await transaction("readonly", (store) => resultOf(store.getAll(eventsOf(room))));
  return events.map(({ version, body }) => [version, body]);
}

/** @param {string} room */
export async function remove(room) {
  await transaction("readwrite", (store) => store.delete(eventsOf(room)));
  otherTabs.postMessage(room);
}

/** @returns {Promise<StoredEvent[]>} */
export function allEvents() {
  return transaction("readonly", (store) => resultOf(store.getAll()));
}

/**
 * Adds the events that are missing here. A game that went another way here is left as it is,
 * and the result is how many such there were.
 * @param {StoredEvent[]} events
 */
export async function mergeEvents(events) {
  const [rooms, differing] = await transaction("readwrite", async (store) => {
    const keyOf = (/** @type {StoredEvent} */ { room, version }) => `${room}/${version}`;
    const here = new Map((await resultOf(store.getAll())).map((one) => [keyOf(one), one.body]));
    const others = events.filter((one) => (here.get(keyOf(one)) ?? one.body) !== one.body);
    const kept = new Set(others.map(({ room }) => room));
    const missing = events.filter((one) => !kept.has(one.room) && !here.has(keyOf(one)));
    for (const { room, version, body } of missing) store.put({ room, version, body });
    return /** @type {const} */ ([new Set(missing.map(({ room }) => room)), kept.size]);
  });
  for (const room of rooms) otherTabs.postMessage(room);
  return differing;
}

/** @param {string} room */
function eventsOf(room) {
  return IDBKeyRange.bound([room, 0], [room, Infinity]);
}
