import { after } from "../core/clock.js";

/**
 * Does some work with a signal that aborts after a time, or when any of these does.
 * @template T
 * @param {number} timeoutMs
 * @param {(AbortSignal | undefined)[]} signals
 * @param {(signal: AbortSignal) => Promise<T>} work
 */
export async function withDeadline(timeoutMs, signals, work) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const cancel = timeoutMs < Infinity ? after(timeoutMs, abort) : undefined;
  for (const signal of signals) signal?.addEventListener("abort", abort);
  try {
    return await work(attempt.signal);
  } finally {
    cancel?.();
    for (const signal of signals) signal?.removeEventListener("abort", abort);
  }
}
