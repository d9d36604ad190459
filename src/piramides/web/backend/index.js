// The page's only way to its backends: the server, the worker in this browser, or both.
// The calls are listed in `app/calls/`, and typed in `types.d.ts`.

import { connectionOver } from "./connection.js";
import { withDeadline } from "./deadline.js";
import { request } from "./server/http.js";
import { subscribe } from "./server/subscription.js";

export { abandonCalls } from "./connection.js";
export { watchHealth } from "./health.js";
export { exchangeSeats } from "./server/seats.js";
export { Refusal, ignoring } from "./refusal.js";

const MS_FOR_THE_SERVER_TO_SHOW = 3000;

/** Those that this page has, as `index.html` lists them. */
const NAMES = /** @type {BackendName[]} */ (document.documentElement.dataset.backends?.split(" "));

/** Only a server connects devices and makes PDFs. */
export const hasServer = NAMES.includes("server");
export const hasBrowserBackend = NAMES.includes("browser");

/** Whether this page came from the copy on the device. Another site's worker may cover our path. */
export const openedFromTheCopy =
  navigator.serviceWorker?.controller?.scriptURL ===
  new URL("service-worker.js", location.href).href;

/** The one that gets new games on one device, and answers what is about no room. */
let usual = hasBrowserBackend && openedFromTheCopy ? "browser" : NAMES[0];

/** @type {Record<string, Connection>} */
const connections = {};

/** @param {string} url */
export const isThisComputer = (url) => /\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(url);

/** Makes the connections. Nothing may be called before it has finished. */
export async function connect() {
  const usesTheNetwork = () => true;
  if (hasServer)
    connections.server = connectionOver("server", { request, subscribe, usesTheNetwork });
  if (!hasBrowserBackend) return;
  const load = () => import("./browser/transport.js");
  const transport = usual === "browser" ? await load() : loadedWhenUsed(load);
  connections.browser = connectionOver("browser", transport);
}

/**
 * Keeps a first visit to the server light.
 * @param {() => Promise<Transport>} load
 * @returns {Transport}
 */
function loadedWhenUsed(load) {
  return {
    request: async (...call) => (await load()).request(...call),
    subscribe(...wish) {
      const subscribed = load().then((transport) => transport.subscribe(...wish));
      return () => subscribed.then((end) => end());
    },
    usesTheNetwork: () => false,
  };
}

/** @param {BackendName} name */
export function hasBackend(name) {
  return NAMES.includes(name);
}

/** @param {BackendName} name It becomes the usual one, if this page has it. */
export function prefer(name) {
  if (hasBackend(name)) usual = name;
}

/**
 * Returns the connection to a backend or, if this page lacks it, to its usual one.
 * @param {BackendName} [name]
 */
export function connection(name) {
  return (name && connections[name]) ?? connections[usual];
}

/** Whether to use the server for something that a kept page can also do without it. */
export async function isServerThere() {
  if (!hasServer || usual === "server") return hasServer;
  const check = (/** @type {AbortSignal} */ signal) => fetch("healthz", { signal });
  const reply = await withDeadline(MS_FOR_THE_SERVER_TO_SHOW, [], check).catch(() => null);
  return Boolean(reply?.ok);
}

/** @type {Connection["call"]} */
export const call = (name, body, options) => connection().call(name, body, options);

/** @type {Connection["call"]} */
export const callTheServer = (name, body, options) =>
  connection("server").call(name, body, options);
