// The events and summaries of the rooms that are played in this browser. Every tab shares them.

import { DATABASE, resultOf, transact } from "../../store/database.js";

/** The folder of this version. A glimpse that another one stored may have other fields. */
const APP = new URL("../../..", import.meta.url).pathname;

const otherTabs = new BroadcastChannel(DATABASE);

/** @param {(room: string) => void} onChange */
export function watchOtherTabs(onChange) {
  otherTabs.onmessage = ({ data }) => onChange(data);
}

export function check() {
  return transact(["events"], "readonly", () => {});
}

/**
 * Stores an event only if it follows the room's last one, so that two tabs cannot both do so.
 * @param {string} room
 * @param {number} version
 * @param {string} body
 * @param {string} summary
 * @param {string} glimpse
 */
export async function append(room, version, body, summary, glimpse) {
  const isStored = await ifAtVersion(room, version - 1, ({ events, summaries }) => {
    events.add({ room, version, body });
    summaries.put({ room, body: summary, glimpse, app: APP });
  });
  if (isStored) otherTabs.postMessage(room);
  return isStored;
}

/**
 * Stores a move that a glimpse lists as legal, if that is still the room's glimpse. The room is
 * left with no summary, so Python writes one, with a true glimpse.
 * @param {Glimpse} shown
 * @param {string} move
 * @param {Glimpse} after
 */
export async function appendEarly(shown, move, after) {
  const { id: room, version } = after.state;
  const body = JSON.stringify({ at: Date.now() / 1000, type: "moved", move, seat: null });
  const isStored = await transact(["events", "summaries"], "readwrite", async (tables) => {
    const current = glimpseIn(await resultOf(tables.summaries.get(room)));
    if (JSON.stringify(current) !== JSON.stringify(shown)) return false;
    tables.events.add({ room, version, body });
    tables.summaries.put({ room, glimpse: JSON.stringify(after), app: APP });
    return true;
  });
  if (isStored) otherTabs.postMessage(room); // This tab's own worker hears it too.
  return isStored;
}

/**
 * Whatever stores an event replaces the room's glimpse or removes it, in the same transaction.
 * @param {string} room
 */
export function glimpseOf(room) {
  return transact(["summaries"], "readonly", async ({ summaries }) =>
    glimpseIn(await resultOf(summaries.get(room))),
  );
}

/**
 * @param {{glimpse?: string, app?: string} | undefined} row
 * @returns {Glimpse | undefined}
 */
function glimpseIn(row) {
  return row?.glimpse && row.app === APP ? JSON.parse(row.glimpse) : undefined;
}

/**
 * @param {string} room
 * @param {number} version
 * @param {string} body
 * @param {string} glimpse
 */
export function summarise(room, version, body, glimpse) {
  const row = { room, body, glimpse, app: APP };
  return ifAtVersion(room, version, ({ summaries }) => summaries.put(row));
}

/** @param {string} roomsInJson */
export function summaries(roomsInJson) {
  return transact(["summaries"], "readonly", async ({ summaries }) => {
    const rooms = /** @type {string[]} */ (JSON.parse(roomsInJson));
    const found = await Promise.all(rooms.map((room) => resultOf(summaries.get(room))));
    // Python writes those that are left out, and with each a glimpse that this version can use.
    const current = found.filter((row) => row?.body && (row.app === APP || row.glimpse === ""));
    return current.map(({ room, body }) => [room, body]);
  });
}

/** @param {string} room */
export function load(room) {
  return transact(["events"], "readonly", async ({ events }) =>
    (await resultOf(events.getAll(eventsOf(room)))).map(({ version, body }) => [version, body]),
  );
}

/** @param {string} room */
export async function remove(room) {
  await transact(["events", "summaries"], "readwrite", ({ events, summaries }) => {
    events.delete(eventsOf(room));
    summaries.delete(room);
  });
  otherTabs.postMessage(room);
}

/**
 * @param {string} room
 * @param {number} version
 * @param {(tables: Record<"events" | "summaries", IDBObjectStore>) => void} write
 */
function ifAtVersion(room, version, write) {
  return transact(["events", "summaries"], "readwrite", async (tables) => {
    const last = await resultOf(tables.events.openKeyCursor(eventsOf(room), "prev"));
    const isThere = version === (last ? /** @type {[string, number]} */ (last.key)[1] : 0);
    if (isThere) write(tables);
    return isThere;
  });
}

/** @param {string} room */
function eventsOf(room) {
  return IDBKeyRange.bound([room, 0], [room, Infinity]);
}
