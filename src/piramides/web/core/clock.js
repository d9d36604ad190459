// The page's only timers. A test calls `advance`, and need not wait for them.

/** @type {Set<{dueAt: number, run: () => void, timer: number}>} */
const pending = new Set();
let skipped = 0;

/** In milliseconds since 1970. */
export function now() {
  return Date.now() + skipped;
}

/** In milliseconds since the page opened. Setting the device's clock does not change it. */
export function elapsed() {
  return performance.now() + skipped;
}

/**
 * Runs something later. Returns the function that cancels it.
 * @param {number} ms
 * @param {() => unknown} work
 */
export function after(ms, work) {
  const cancel = () => void (pending.delete(entry) && clearTimeout(entry.timer));
  const run = () => {
    cancel();
    work();
  };
  const entry = { dueAt: now() + ms, run, timer: setTimeout(run, ms) };
  pending.add(entry);
  return cancel;
}

/**
 * @param {number} ms
 * @param {() => unknown} work
 * @param {AbortSignal} [signal] Ends it.
 */
export function every(ms, work, signal) {
  after(ms, () => {
    if (signal?.aborted) return;
    every(ms, work, signal);
    work();
  });
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resume) => after(ms, resume));
}

/** @param {number} ms Moves time on at once, and runs what falls due, in order. */
export function advance(ms) {
  const end = skipped + ms;
  for (;;) {
    const [next] = [...pending].sort((one, other) => one.dueAt - other.dueAt);
    if (!next || next.dueAt > Date.now() + end) break;
    skipped = Math.max(skipped, next.dueAt - Date.now());
    next.run();
  }
  skipped = end;
  for (const entry of pending) {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(entry.run, entry.dueAt - now());
  }
}
