// The one policy for slow and failed calls: report it, and try again until the host answers or
// the page moves on. Every call is safe to repeat; a repeated `make_a_room` leaves an unused room.

import { reportHealth } from "./health.js";
import { request, usesTheNetwork } from "./host.js";
import { Refusal } from "./refusal.js";

const SLOW_MS = 1500;
const PAUSE_MS = 700;
/** Each try waits a little longer than the last, in case the link is only slow. */
const TIMEOUTS_MS = [4000, 5000, 7000];
/**
 * For calls that are large, or that take the host a while.
 * @type {Partial<Record<CallName, number>>}
 */
const LONG_TIMEOUTS_MS = {
  get_the_words: 10_000,
  get_the_art: 15_000,
  make_a_room: 10_000,
  get_a_hint: 40_000,
  hint_at_a_puzzle: 40_000,
  get_the_deck_template: 60_000,
  preview_a_print: 60_000,
  read_a_deck: 60_000,
  generate_a_deck: 60_000,
  write_a_deck: 60_000,
  replay_a_record: 60_000,
  print_and_play: 120_000,
  review_a_record: 600_000,
};
/** Their callers show that they are working. @type {CallName[]} */
const SLOW_BY_NATURE = [
  "get_a_hint",
  "hint_at_a_puzzle",
  "read_a_deck",
  "generate_a_deck",
  "write_a_deck",
  "preview_a_print",
  "print_and_play",
  "review_a_record",
];
/** What a repeat is told when an earlier try did arrive. */
const ALREADY_DONE = ["stale_version", "seat_not_open", "not_overdue"];

let screen = new AbortController();

/** Gives up every call that the screen now closing has made. */
export function abandonCalls() {
  screen.abort();
  screen = new AbortController();
}

/**
 * Asks the host for something, until it answers. Throws a `Refusal` if it says no.
 * @template {CallName} Name
 * @param {Name} name
 * @param {BodyOf<Name>} [body]
 * @param {CallOptions} [options]
 * @returns {Promise<ResultOf<Name>>}
 */
export async function call(name, body, options = {}) {
  const self = {};
  const signals = [options.signal, options.outlivesScreen ? undefined : screen.signal];
  const slow = setTimeout(
    () => SLOW_BY_NATURE.includes(name) || !usesTheNetwork(name) || reportHealth(self, "slow"),
    SLOW_MS,
  );
  try {
    for (let tries = 0; !signals.some((signal) => signal?.aborted); tries++) {
      const timeout =
        LONG_TIMEOUTS_MS[name] ?? TIMEOUTS_MS[Math.min(tries, TIMEOUTS_MS.length - 1)];
      try {
        return await request(name, body, options, timeout, signals);
      } catch (error) {
        if (signals.some((signal) => signal?.aborted)) break;
        if (error instanceof Refusal && !["store_failed", "too_slow"].includes(error.code)) {
          error.isSilent = tries > 0 && ALREADY_DONE.includes(error.code);
          throw error;
        }
        clearTimeout(slow);
        const isStoreDown = error instanceof Refusal && error.code === "store_failed";
        reportHealth(self, isStoreDown ? "store_failed" : "offline");
      }
      await new Promise((resume) => setTimeout(resume, PAUSE_MS * (0.5 + Math.random())));
    }
    throw Object.assign(new Refusal("abandoned", ""), { isSilent: true });
  } finally {
    clearTimeout(slow);
    reportHealth(self, null);
  }
}
