// The offline edition's host: the same Python, in a worker. `offline/` is its other half.

import { language, say } from "../../core/words.js";
import { withDeadline } from "../deadline.js";
import { Refusal } from "../refusal.js";
import { CONSTANTS, ROUTES } from "../routes.js";
import { allEvents, mergeEvents, troubleOf } from "./database.js";
import { send } from "./runtime.js";

export const capabilities = { otherDevices: false, customPrinting: false, isInBrowser: true };

/**
 * Results that never change are files, so that Home and the rules need not wait for Python.
 * @param {CallName} name
 */
export const usesTheNetwork = (name) => name in CONSTANTS;

/** @type {StoredGames | null} */
export const storedGames = {
  all: () => allEvents().catch(refuse),
  merge: (events) => mergeEvents(events).catch(refuse),
};

/** @type {typeof import("../server/http.js").request} */
export function request(name, body, options, timeoutMs, signals) {
  return usesTheNetwork(name)
    ? withDeadline(timeoutMs, signals, (signal) => constant(name, body, signal))
    : withDeadline(Infinity, signals, (signal) => ask(name, body, options, signal));
}

/** @type {typeof import("../server/subscription.js").subscribe} */
export function subscribe(room, token, listener) {
  const closing = new AbortController();
  let isFirst = true;
  /** @param {Host["message"]} message */
  const hear = (message) => {
    if (message.type === "presence") return listener.presence?.(message);
    listener.state(message.state, isFirst);
    isFirst = false;
  };
  send("subscribe", callerOf({ room, token }), new Uint8Array(), hear, closing.signal).catch(
    (error) => error instanceof Refusal && listener.ended?.(error.code),
  );
  return () => closing.abort();
}

/**
 * @param {CallName} name
 * @param {any} body
 * @param {AbortSignal} signal
 */
async function constant(name, body, signal) {
  const path = `../../../results/${body?.language ?? language}/${CONSTANTS[name]}`;
  const response = await fetch(new URL(path, import.meta.url), { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return ROUTES[name][2] === "file" ? response.blob() : response.json();
}

/**
 * @param {CallName} name
 * @param {unknown} body
 * @param {CallOptions} options
 * @param {AbortSignal} signal
 */
async function ask(name, body, options, signal) {
  // Unless asked, a browser may erase a site's storage when space runs short.
  if (name === "make_a_room") navigator.storage?.persist?.();
  const content = body instanceof Blob ? body : new Blob([JSON.stringify(body) ?? ""]);
  const bytes = new Uint8Array(await content.arrayBuffer());
  const onPart = (/** @type {any} */ part) => "total" in part && options.onProgress?.(part);
  return send(name, callerOf(options), bytes, onPart, signal);
}

/** @param {CallOptions} options */
function callerOf({ room = "", token, seat }) {
  return { language, room_id: room, token, seat };
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function refuse(error) {
  throw new Refusal(troubleOf(error), say(`error.${troubleOf(error)}`));
}
