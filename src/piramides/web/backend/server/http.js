// Calls to the server, over HTTP. Addresses are relative, so the page works under any sub-path.

import { language, say } from "../../core/words.js";
import { withDeadline } from "../deadline.js";
import { Refusal } from "../refusal.js";
import { ROUTES } from "../routes.js";

/**
 * Tries a call once. Throws a `Refusal` if the host says no, and any other error if it is silent.
 * @template {CallName} Name
 * @param {Name} name
 * @param {BodyOf<Name> | undefined} body
 * @param {CallOptions} options
 * @param {number} timeoutMs
 * @param {(AbortSignal | undefined)[]} signals Any of them gives the try up.
 * @returns {Promise<ResultOf<Name>>}
 */
export function request(name, body, options, timeoutMs, signals) {
  return withDeadline(timeoutMs, signals, async (signal) => {
    const response = await send(name, body, options, signal);
    if (response.ok) return read(response, ROUTES[name][2], options);
    throw await refusalIn(response);
  });
}

/** @param {Response} response */
async function refusalIn(response) {
  const { status, headers } = response;
  if (headers.get("Content-Type") === "application/json") {
    const { code, message } = await response.json();
    if (code) return new Refusal(code, message);
  }
  // This is a proxy's own error page. From 500 up, it could not reach the server.
  return status >= 500
    ? new Error(`HTTP ${status}`)
    : new Refusal("blocked", say("page.blocked", { status }));
}

/**
 * @param {CallName} name
 * @param {any} body
 * @param {CallOptions} options
 * @param {AbortSignal} signal
 */
function send(name, body, { room, token, seat }, signal) {
  const [method, template] = ROUTES[name];
  const path = template.replace(/\{(\w+)\}/g, (_, field) => (field === "id" ? room : body[field]));
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${token}`;
  const content = body instanceof Blob ? body : method === "GET" ? undefined : JSON.stringify(body);
  if (typeof content === "string") headers["Content-Type"] = "application/json";
  const query = seat === undefined ? "" : `?seat=${seat}`;
  return fetch(path + query, { method, headers, body: content, signal });
}

/**
 * @param {Response} response
 * @param {string} kind
 * @param {CallOptions} options
 */
async function read(response, kind, { onProgress }) {
  if (kind !== "lines") return kind === "file" ? response.blob() : response.json();
  const stream = /** @type {ReadableStream} */ (response.body);
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The reply ended before its result.");
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (!("total" in line)) return line;
      onProgress?.(line);
    }
  }
}
