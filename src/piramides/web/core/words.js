// The shared catalogues. `locales/words.py` reads the same placeholders.

import { recall, remember } from "./memory.js";

/** @type {Record<string, string>} */
let messages = {};

/** @type {Language} */
export let language = "en";

/** @returns {Language} */
export function preferredLanguage() {
  const wishes = [recall("language") ?? "", ...navigator.languages];
  return wishes.find((wish) => /^(es|en)\b/.test(wish))?.startsWith("es") ? "es" : "en";
}

/** @param {Language} wanted */
export async function loadLanguage(wanted) {
  messages = await (await fetch(`ui/words/${wanted}`)).json();
  language = document.documentElement.lang = wanted;
}

/** @param {Language} wanted */
export async function switchLanguage(wanted) {
  await loadLanguage(wanted);
  remember("language", wanted);
  dispatchEvent(new Event("newwords"));
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} params
 */
export function say(key, params = {}) {
  const message = messages[key] ?? messages[`${key}.${params.count === 1 ? "one" : "other"}`];
  if (message === undefined) throw new Error(`No message for ${key}`);
  return message.replace(/\{(\w+)(?::\w+)?\}/g, (_, /** @type {string} */ name) => {
    const text = String(params[name.toLowerCase()]);
    return name === name.toLowerCase() ? text : capitalised(text);
  });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
}

/** @param {Piece} piece */
export function pieceName(piece) {
  return say(`piece.${piece}`);
}
