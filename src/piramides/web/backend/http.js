// Calls to the server, over HTTP. Addresses are relative, so the page works under any sub-path.

import { language, say } from "../core/words.js";
import { Refusal } from "./refusal.js";
import { ROUTES } from "./routes.js";

const TIMEOUT_MS = 20_000;
/** @type {Partial<Record<CallName, number>>} */
const LONG_TIMEOUTS_MS = { print_and_play: 120_000, review_a_record: 600_000 };

export const capabilities = { otherDevices: true, printing: true };

/**
 * Asks the host for something. Throws a `Refusal` if it says no or does not answer.
 * @template {CallName} Name
 * @param {Name} name
 * @param {BodyOf<Name>} [body]
 * @param {CallOptions} [options]
 * @returns {Promise<ResultOf<Name>>}
 */
export async function call(name, body, options = {}) {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), LONG_TIMEOUTS_MS[name] ?? TIMEOUT_MS);
  options.signal?.addEventListener("abort", () => attempt.abort());
  try {
    const response = await send(name, body, options, attempt.signal);
    if (response.ok) return await read(response, ROUTES[name][2], options);
    const { code, message } = await response.json();
    throw new Refusal(code, message);
  } catch (error) {
    // Also a reply that is not JSON, such as a proxy's own error page.
    throw error instanceof Refusal ? error : new Refusal("offline", say("page.unreachable"));
  } finally {
    clearTimeout(timer);
  }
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
