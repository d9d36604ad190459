// The events and summaries of the rooms that are played in this browser. Every tab shares them.

import { DATABASE, resultOf, transact } from "../../store/database.js";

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
 */
export async function append(room, version, body, summary) {
  const isStored = await ifAtVersion(room, version - 1, ({ events, summaries }) => {
    events.add({ room, version, body });
    summaries.put({ room, body: summary });
  });
  if (isStored) otherTabs.postMessage(room);
  return isStored;
}

/**
 * @param {string} room
 * @param {number} version
 * @param {string} body
 */
export function summarise(room, version, body) {
  return ifAtVersion(room, version, ({ summaries }) => summaries.put({ room, body }));
}

/** @param {string} roomsInJson */
export function summaries(roomsInJson) {
  return transact(["summaries"], "readonly", async ({ summaries }) => {
    const rooms = /** @type {string[]} */ (JSON.parse(roomsInJson));
    const found = await Promise.all(rooms.map((room) => resultOf(summaries.get(room))));
    return found.filter(Boolean).map(({ room, body }) => [room, body]);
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
