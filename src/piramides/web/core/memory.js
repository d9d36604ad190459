// Preferences, and what one tab remembers. Local storage reaches the disk late, so nothing that a
// player has made is kept here: that is in `store/`.

/** One address may serve several editions, under different paths. */
export const PREFIX = `piramides${location.pathname.replace(/index\.html$/, "")}`;

/** The names under which earlier releases kept what a player made. Version 1 of a backup has them. */
export const OLD_NAME = /^(rooms|told|progress|deck:.*)$/;

/** Where storage is refused, a preference lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} name */
export function forget(name) {
  localStorage.removeItem(PREFIX + name);
}

/** Lists the name of everything in this edition's local storage. */
export function rememberedNames() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length)).filter((name) => !name.includes("/"));
  } catch {
    return [];
  }
}

/**
 * Reads what `rememberInTab` kept for this entry of the tab's history.
 * @param {string} name
 * @returns {any}
 */
export function recallInTab(name) {
  return history.state?.[name];
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function rememberInTab(name, value) {
  try {
    history.replaceState({ ...history.state, [name]: value }, "");
  } catch {
    // Safari limits how often this may be done. It only matters after a reload.
  }
}

/** Keeps the secret by which a server knows its owner's page, and takes it out of the address. */
export function adoptOwnerSecret() {
  const [, secret] = /^#owner=(\w+)$/.exec(location.hash) ?? [];
  if (!secret) return;
  remember("owner", secret);
  history.replaceState(null, "", "#/");
}
