// Choosing the page's language, and fetching its catalogue.

import { call } from "../backend/index.js";
import { recall, remember } from "./memory.js";
import { useCatalogue } from "./words.js";

/** @returns {Language} */
export function preferredLanguage() {
  const wishes = [recall("language") ?? "", ...navigator.languages];
  return wishes.find((wish) => /^(es|en)\b/.test(wish))?.startsWith("es") ? "es" : "en";
}

/** @param {Language} language */
export async function loadLanguage(language) {
  useCatalogue(
    language,
    await call("get_the_words", undefined, { language, outlivesScreen: true }),
  );
  document.documentElement.lang = language;
}

/** @param {Language} language */
export async function switchLanguage(language) {
  await loadLanguage(language);
  remember("language", language);
  dispatchEvent(new Event("languageswitch"));
}
