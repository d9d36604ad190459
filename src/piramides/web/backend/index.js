// The page's only way to its backends: the server, the worker in this browser, or both.
// The calls are listed in `app/calls.py`, and typed in `types.d.ts`.

import { connectionOver } from "./connection.js";
import { request } from "./server/http.js";
import { subscribe } from "./server/subscription.js";

export { abandonCalls } from "./connection.js";
export { watchHealth } from "./health.js";
export { exchangeSeats } from "./server/seats.js";
export { Refusal } from "./refusal.js";

/** Those that this page has, as `index.html` lists them. The first answers what is about no room. */
const NAMES = /** @type {BackendName[]} */ (document.documentElement.dataset.backends?.split(" "));

/** Only a server connects devices and makes PDFs. */
export const hasServer = NAMES.includes("server");
export const hasBrowserBackend = NAMES.includes("browser");

/** @type {Partial<Record<BackendName, Connection>>} */
const connections = {};

/** Makes the connections. Nothing may be called before it has finished. */
export async function connect() {
  const usesTheNetwork = () => true;
  if (hasServer)
    connections.server = connectionOver("server", { request, subscribe, usesTheNetwork });
  if (hasBrowserBackend)
    connections.browser = connectionOver("browser", await import("./browser/transport.js"));
}

/** @param {BackendName} name */
export function hasBackend(name) {
  return NAMES.includes(name);
}

/**
 * Returns the connection to a backend or, if this page lacks it, to its first.
 * @param {BackendName} [name]
 */
export function connection(name) {
  return /** @type {Connection} */ ((name && connections[name]) ?? connections[NAMES[0]]);
}

/** @type {Connection["call"]} */
export const call = (name, body, options) => connection().call(name, body, options);
