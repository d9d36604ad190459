// The worker in which Python runs. It only passes messages on.

import { troubleOf } from "../../store/database.js";
import * as events from "./events.js";
import { askForACollection } from "./garbage.js";
import { StartError, startPython } from "./python.js";

/** @param {RuntimeStatus} status */
const report = (status) => postMessage(status);

const started = start().catch((error) => {
  report({ phase: "failed", why: error instanceof StartError ? error.why : "not_started" });
  if (!(error instanceof StartError)) console.error(error);
});

onmessage = async ({ data: { number, name, caller, body } }) => {
  const { python, messages } = (await started) ?? {};
  if (!python) return;
  try {
    if (!name) return messages.abandon(number);
    const bytes = python.toPy(body);
    messages.request(number, name, caller, bytes);
    bytes.destroy();
  } catch (error) {
    report({ phase: "failed", why: "stopped" });
    throw error;
  }
};
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason?.pyodide_fatal_error) report({ phase: "failed", why: "stopped" });
});

async function start() {
  const storage = events.check().then(() => undefined, troubleOf);
  const python = await startPython((share) => report({ phase: "loading", share }));
  const store = python.pyimport("piramides.offline.store").BrowserStore({
    append: answeringInJson(events.append),
    summarise: answeringInJson(events.summarise),
    summaries: answeringInJson(events.summaries),
    load: answeringInJson(events.load),
    remove: answeringInJson(events.remove),
  });
  const backend = python.pyimport("piramides.offline.backend").create_backend(store);
  const messages = python.pyimport("piramides.offline.messages").Messages(backend, reply);
  events.watchOtherTabs((room) => messages.room_changed(room));
  report({ phase: "ready", storage: await storage });
  askForACollection();
  return { python, messages };
}

/**
 * @param {number} number
 * @param {string} kind
 * @param {{toJs: () => Uint8Array}} content
 */
function reply(number, kind, content) {
  postMessage({ number, kind, content: content.toJs() });
}

/**
 * Wraps one of the database's functions for Python. The page hears of trouble too, since a bot's
 * move has no caller to refuse.
 * @param {(...values: any[]) => Promise<unknown>} work
 */
function answeringInJson(work) {
  return async (/** @type {unknown[]} */ ...values) => {
    try {
      const result = (await work(...values.map(decoded))) ?? null;
      if (work === events.append || work === events.remove) report({ phase: "ready" });
      return JSON.stringify({ result });
    } catch (error) {
      report({ phase: "ready", storage: troubleOf(error) });
      return JSON.stringify({ error: troubleOf(error) });
    }
  };
}

/** @param {any} value Python's `bytes` become text. */
function decoded(value) {
  return value.toJs ? new TextDecoder().decode(value.toJs()) : value;
}
