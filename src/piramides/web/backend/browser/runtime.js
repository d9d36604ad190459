// The page's end of the worker: starting it, sending it requests, and noticing when it fails.

import { after } from "../../core/clock.js";
import { PREFIX, recall, remember } from "../../core/memory.js";
import { say } from "../../core/words.js";
import { Refusal } from "../refusal.js";

/** With no news of a download or a start for this long, it has failed. */
const SILENCE_MS = 60_000;
/** A phone that is short of memory kills the tab with no error, and then loads it again. */
const MOST_UNFINISHED_STARTS = 3;

/**
 * @typedef {object} Waiting
 * @property {(result: Blob) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(part: any) => void} onPart
 */

/** @type {RuntimeStatus} */
let status = { phase: "loading", share: 0 };
/** @type {(status: RuntimeStatus) => void} */
let listener = () => {};
/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, Waiting>} */
const waiting = new Map();
let requests = 0;
let cancelWatchdog = () => {};
/** Settles once there is a worker, or a reason why not. @type {Promise<void> | undefined} */
let starting;
/** Ends this tab's count as a start that is under way. */
let endStart = () => {};

/** @param {(status: RuntimeStatus) => void} onChange */
export function watchRuntime(onChange) {
  listener = onChange;
  onChange(status);
  starting ??= start();
}

export function isStarting() {
  return status.phase === "loading";
}

export function tryAgain() {
  remember("unfinished-starts", 0);
  location.reload();
}

/**
 * Sends a request, which waits until Python has started.
 * @param {string} name
 * @param {object} caller
 * @param {Uint8Array} body
 * @param {Waiting["onPart"]} onPart
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
export async function send(name, caller, body, onPart, signal) {
  await (starting ??= start());
  return new Promise((resolve, reject) => {
    if (status.phase === "failed") return reject(refusalFor(status.why));
    if (signal.aborted) return reject(new Error("Abandoned"));
    const number = ++requests;
    waiting.set(number, { resolve, reject, onPart });
    worker?.postMessage({ number, name, caller: JSON.stringify(caller), body });
    signal.addEventListener("abort", () => {
      if (waiting.delete(number)) worker?.postMessage({ number });
      reject(new Error("Abandoned"));
    });
  });
}

/** Whether no other tab is starting. Only such a start is counted, since theirs are not crashes. */
function isOnlyStart() {
  return new Promise((answer) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      answer(Boolean(lock));
      return new Promise((release) => (endStart = () => release(null)));
    };
    const asked = navigator.locks?.request(`${PREFIX}start`, { ifAvailable: true }, hold);
    (asked ?? Promise.reject()).catch(() => answer(false));
  });
}

async function start() {
  dispatchEvent(new Event("pythonstarts"));
  if (await isOnlyStart()) {
    const unfinished = recall("unfinished-starts") ?? 0;
    if (unfinished >= MOST_UNFINISHED_STARTS)
      return report({ phase: "failed", why: "keeps_crashing" });
    remember("unfinished-starts", unfinished + 1);
    addEventListener("pagehide", () => remember("unfinished-starts", 0));
  }
  let hasModules = false;
  // A browser with no module workers never reads `type`.
  const options = {
    /** @returns {"module"} */
    get type() {
      hasModules = true;
      return "module";
    },
  };
  worker = new Worker(new URL("worker.js", import.meta.url), options);
  if (!hasModules || !("WebAssembly" in window)) return report({ phase: "failed", why: "too_old" });
  worker.onmessage = ({ data }) => (data.phase ? report(data) : hear(data));
  // An error with no message is a script that could not be fetched.
  worker.onerror = ({ message }) => {
    const early = message ? "not_started" : "not_downloaded";
    report({ phase: "failed", why: status.phase === "ready" ? "stopped" : early });
  };
  report(status);
}

/** @param {RuntimeStatus} now */
function report(now) {
  if (status.phase === "failed") return;
  status = now;
  cancelWatchdog();
  if (now.phase === "loading") watch(now.share < 1 ? "not_downloaded" : "not_started");
  else if (worker) remember("unfinished-starts", 0);
  if (now.phase !== "loading") endStart();
  if (now.phase === "failed") {
    worker?.terminate();
    for (const { reject } of waiting.values()) reject(refusalFor(now.why));
    waiting.clear();
  }
  listener(now);
}

/** @param {StartFailure} why */
function watch(why) {
  // A hidden tab may be suspended, so its silence means nothing.
  const check = () => (document.hidden ? watch(why) : report({ phase: "failed", why }));
  cancelWatchdog = after(SILENCE_MS, check);
}

/** @param {{number: number, kind: string, content: any}} reply */
function hear({ number, kind, content }) {
  const request = waiting.get(number);
  if (!request) return;
  const parsed = () => JSON.parse(new TextDecoder().decode(content));
  if (kind === "part") return request.onPart(parsed());
  waiting.delete(number);
  if (kind !== "refusal") return request.resolve(new Blob([content], { type: kind }));
  const { code, message } = parsed();
  request.reject(new Refusal(code, message));
}

/** @param {StartFailure} why */
function refusalFor(why) {
  return new Refusal(`runtime_${why}`, say(`error.runtime_${why}`));
}
