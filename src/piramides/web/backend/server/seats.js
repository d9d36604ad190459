// The cookie in which the server keeps a copy of this device's seats.

import { withDeadline } from "../deadline.js";

const PATIENCE_MS = 4000;

/**
 * Adds seats to the copy, and returns all that it holds, unless the server is out of reach.
 * @param {Record<string, string>} tokens By room.
 * @returns {Promise<Record<string, string> | undefined>}
 */
export function exchangeSeats(tokens) {
  const body = JSON.stringify({ tokens });
  return withDeadline(PATIENCE_MS, [], async (signal) => {
    const response = await fetch("seats/exchange", { method: "POST", body, signal });
    return (await response.json()).tokens;
  }).catch(() => undefined);
}
