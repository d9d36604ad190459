// Calls to the server, over HTTP. Addresses are relative, so the page works under any sub-path.

import { recall } from "../../core/memory.js";
import { language, say } from "../../core/words.js";
import { CALLS } from "../calls.js";
import { withDeadline } from "../deadline.js";
import { Refusal } from "../refusal.js";

/** @type {Transport["request"]} */
export function request(name, body, options, timeoutMs, signals) {
  return withDeadline(timeoutMs, signals, async (signal) => {
    const response = await send(name, body, options, signal);
    if (response.ok) return read(response, CALLS[name].reply, options);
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
function send(name, body, options, signal) {
  const [{ room, token, seat }, { route, constant }] = [options, CALLS[name]];
  const [method, path] = route ?? [constant ? "GET" : "POST", `ui/${name}`];
  const query = new URLSearchParams({ lang: options.language ?? language });
  if (room && !route) query.set("room", room);
  if (seat !== undefined) query.set("seat", String(seat));
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const secret = /_the_(network|tunnel)$/.test(name) && recall("owner");
  if (secret) headers["X-Piramides-Owner"] = secret;
  const isJson = method === "POST" && !(body instanceof Blob);
  if (isJson) headers["Content-Type"] = "application/json";
  const content = isJson ? JSON.stringify(body ?? {}) : body;
  const address = `${path.replace("{id}", String(room))}?${query}`;
  return fetch(address, { method, headers, body: content, signal });
}

/**
 * @param {Response} response
 * @param {CallPolicy["reply"]} kind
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
