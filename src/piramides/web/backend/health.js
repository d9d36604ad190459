// How well the backend can be reached. Calls and subscriptions report here, and one notice shows it.

/** @typedef {"store_failed" | "offline" | "slow" | "no_live_updates"} Trouble */

/** @type {Trouble[]} */
const WORST_FIRST = ["store_failed", "offline", "slow", "no_live_updates"];

/** @type {Map<object, Trouble>} */
const troubles = new Map();
/** @type {Trouble | undefined} */
let worst;
/** @type {(trouble: Trouble | undefined) => void} */
let listener = () => {};

/** @param {typeof listener} onChange Hears the worst trouble, or nothing when all is well. */
export function watchHealth(onChange) {
  listener = onChange;
}

/**
 * @param {object} source The call or the subscription that has the trouble.
 * @param {Trouble | null} trouble
 */
export function reportHealth(source, trouble) {
  if (trouble) troubles.set(source, trouble);
  else troubles.delete(source);
  const before = worst;
  worst = WORST_FIRST.find((kind) => [...troubles.values()].includes(kind));
  if (worst !== before) listener(worst);
}
