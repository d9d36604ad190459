// The shared catalogues. `locales/words.py` reads the same placeholders.

/** @type {Record<string, string>} */
let messages = {};

/** @type {Language} */
export let language = "en";

/**
 * @param {Language} name
 * @param {Record<string, string>} catalogue
 */
export function useCatalogue(name, catalogue) {
  [language, messages] = [name, catalogue];
}

/**
 * Looks a message up and fills it in. A `count` picks between its `.one` and `.other` forms.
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

/** Making one takes longer than drawing a move. @type {Record<string, Intl.ListFormat>} */
const listFormats = {};

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} type With "and", or with "or".
 */
export function listed(items, type = "conjunction") {
  const locale = language === "en" ? "en-GB" : language;
  return (listFormats[locale + type] ??= new Intl.ListFormat(locale, { type })).format(items);
}

/** @param {number} time In milliseconds since 1970. */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} seconds Written in its largest unit, and rounded down. */
export function duration(seconds) {
  /** @type {[string, number][]} */
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
    ["second", 1],
  ];
  // "2 days" would be unfair to someone who has 71 hours.
  const fits = (/** @type {number} */ size) =>
    seconds >= size && (seconds % size === 0 || seconds >= 3 * size);
  const [unit, size] = units.find(([, size]) => fits(size)) ?? units[3];
  return Math.floor(seconds / size).toLocaleString(language, {
    style: "unit",
    unit,
    unitDisplay: "long",
  });
}

/** The paints that stand in for some of the five colours. @type {Record<string, string>} */
let paints = {};

/** @param {Record<string, string>} chosen */
export function usePaints(chosen) {
  paints = chosen;
}

/** @param {string} colour */
export function colourName(colour) {
  return say(`colour.${paints[colour] ?? colour}`);
}

/** @param {Piece} piece */
export function colourOf(piece) {
  return ["red", "yellow", "green", "blue", "black"]["rygbk".indexOf(piece[0])];
}

/** @param {Piece} piece */
export function pieceName(piece) {
  const colour = colourOf(piece);
  if (!paints[colour]) return say(`piece.${piece}`);
  return say(`page.painted.${piece[1]}`, { colour: colourName(colour) });
}
