// Talking to the server. Addresses are relative, so the page works under any sub-path.

import { language, say } from "./words.js";

const PATIENCE_MS = 20_000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function unreachable() {
  return new Refusal("offline", say("page.unreachable"));
}

/** @typedef {{method?: string, body?: unknown, token?: string | null, patience?: number}} Options */

/**
 * @param {string} path
 * @param {Options} options
 */
export async function request(path, { method, body, token, patience = PATIENCE_MS } = {}) {
  const isFile = body instanceof Blob;
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body && !isFile) headers["Content-Type"] = "application/json";

  const response = await fetch(path, {
    method: method ?? (body ? "POST" : "GET"),
    headers,
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const error = await response.json().catch(() => Promise.reject(unreachable()));
  throw new Refusal(error.code, error.message);
}

/**
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function ask(path, options) {
  return (await request(path, options)).json();
}
