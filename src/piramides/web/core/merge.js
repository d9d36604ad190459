// Combining what a backup holds with what is here, so that neither loses anything.

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Objects get each other's fields, and of two counts or times the greater is kept. Otherwise what
 * is here stays. So restoring a file twice is the same as restoring it once.
 * @param {any} here
 * @param {any} saved
 * @returns {any}
 */
export function merged(here, saved) {
  if (typeof here === "number" && typeof saved === "number") return Math.max(here, saved);
  if (!isObject(here) || !isObject(saved)) return here ?? saved;
  const names = Object.keys({ ...here, ...saved });
  return Object.fromEntries(names.map((name) => [name, merged(here[name], saved[name])]));
}
