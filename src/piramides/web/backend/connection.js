// A connection to one backend, with the one policy for slow and failed calls: report it, and try
// again until the backend answers or the page moves on. A repeated `make_a_room` leaves an unused room.

import { after, pause } from "../core/clock.js";
import { CALLS } from "./calls.js";
import { reportHealth } from "./health.js";
import { Refusal } from "./refusal.js";

const SLOW_MS = 1500;
const PAUSE_MS = 700;
const PAUSE_IF_IT_CAN_WAIT_MS = 4000;
/** Each try waits a little longer than the last, in case the link is only slow. */
const USUAL_SECONDS = [4, 5, 7];
const PASSING_REFUSALS = ["stopping", "store_failed", "too_slow"];

let screen = new AbortController();

/** Gives up every call that the screen now closing has made. */
export function abandonCalls() {
  screen.abort();
  screen = new AbortController();
}

/**
 * @param {BackendName} backend
 * @param {Transport} transport
 * @returns {Connection}
 */
export function connectionOver(backend, transport) {
  return {
    backend,
    subscribe: transport.subscribe,
    call: (name, body, options = {}) => callUntilAnswered(transport, name, body, options),
  };
}

/**
 * @param {Transport} transport
 * @param {CallName} name
 * @param {unknown} body
 * @param {CallOptions} options
 */
async function callUntilAnswered(transport, name, body, options) {
  const [self, { seconds, isJob, ifRepeated }] = [{}, CALLS[name]];
  const signals = [options.signal, options.outlivesScreen ? undefined : screen.signal];
  const isAbandoned = () => signals.some((signal) => signal?.aborted);
  const shouldBeQuick = !isJob && !options.canWait && transport.usesTheNetwork(name);
  const cancelSlow = after(SLOW_MS, () => shouldBeQuick && reportHealth(self, "slow"));
  try {
    for (let tries = 0; !isAbandoned(); tries++) {
      const timeoutMs = 1000 * (seconds ?? USUAL_SECONDS[tries] ?? USUAL_SECONDS.at(-1));
      try {
        return await transport.request(name, body, options, timeoutMs, signals);
      } catch (error) {
        if (isAbandoned()) break;
        if (error instanceof Refusal && !PASSING_REFUSALS.includes(error.code)) {
          error.isSilent = tries > 0 && error.code === ifRepeated;
          throw error;
        }
        cancelSlow();
        const isStoreDown = error instanceof Refusal && error.code === "store_failed";
        if (!options.canWait) reportHealth(self, isStoreDown ? "store_failed" : "offline");
      }
      await pause((options.canWait ? PAUSE_IF_IT_CAN_WAIT_MS : PAUSE_MS) * (0.5 + Math.random()));
    }
    throw Object.assign(new Refusal("abandoned", ""), { isSilent: true });
  } finally {
    cancelSlow();
    reportHealth(self, null);
  }
}
