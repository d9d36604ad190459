// Calls to the same Python, in a worker. The package's `offline/` is its other half.

import { language } from "../../core/words.js";
import { CALLS } from "../calls.js";
import { withDeadline } from "../deadline.js";
import { Refusal } from "../refusal.js";
import { answerEarly, showEarly } from "./early.js";
import { isStarting, send } from "./runtime.js";

/**
 * Results that never change are files, so that Home and the rules need not wait for Python.
 * @param {CallName} name
 */
export const usesTheNetwork = (name) => Boolean(CALLS[name].constant);

/** @type {Transport["request"]} */
export function request(name, body, options, timeoutMs, signals) {
  return usesTheNetwork(name)
    ? withDeadline(timeoutMs, signals, (signal) => constant(name, options, signal))
    : withDeadline(Infinity, signals, (signal) => ask(name, body, options, signal));
}

/** @type {Transport["subscribe"]} */
export function subscribe(room, token, listener) {
  const closing = new AbortController();
  const endEarly = token && isStarting() ? showEarly(room, listener) : () => {};
  let isFirst = true;
  /** @param {Backend["message"]} message */
  const hear = (message) => {
    if (message.type === "presence") return listener.presence?.(message);
    endEarly();
    listener.state(message.state, isFirst);
    isFirst = false;
  };
  send("subscribe", callerOf({ room, token }), new Uint8Array(), hear, closing.signal).catch(
    (error) => {
      endEarly();
      if (error instanceof Refusal) listener.ended?.(error.code);
    },
  );
  return () => closing.abort();
}

/**
 * @param {CallName} name
 * @param {CallOptions} options
 * @param {AbortSignal} signal
 */
async function constant(name, options, signal) {
  const path = `../../../results/${options.language ?? language}/${CALLS[name].constant}`;
  const response = await fetch(new URL(path, import.meta.url), { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return CALLS[name].reply === "file" ? response.blob() : response.json();
}

/**
 * @param {CallName} name
 * @param {unknown} body
 * @param {CallOptions} options
 * @param {AbortSignal} signal
 */
async function ask(name, body, options, signal) {
  const early = await answerEarly(name, body, options);
  if (early) return early;
  const content = body instanceof Blob ? body : new Blob([JSON.stringify(body ?? {})]);
  const bytes = new Uint8Array(await content.arrayBuffer());
  const onPart = (/** @type {any} */ part) => "total" in part && options.onProgress?.(part);
  const result = await send(name, callerOf(options), bytes, onPart, signal);
  return CALLS[name].reply === "file" ? result : JSON.parse(await result.text());
}

/** @param {CallOptions} options */
function callerOf({ room = "", token, seat }) {
  return { language, room_id: room, token, seat };
}
