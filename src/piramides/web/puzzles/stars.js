// A puzzle's stars, and the line with which a daily result is shared.

import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { say } from "../core/words.js";

const MOST_STARS = 3;

/** @param {number} count */
export function stars(count) {
  const shapes = Array.from({ length: MOST_STARS }, (_, n) =>
    html("i", { class: n < count ? "earned" : "" }, icon("star")),
  );
  const label = say("page.puzzle.stars", { count });
  return html("span", { class: "stars", role: "img", "aria-label": label }, ...shapes);
}

/**
 * Says how it went, and nothing of the cards or the moves.
 * @param {{date: string, count: number, moves: number, par: number}} result
 */
export function shareableResult({ date, count, moves, par }) {
  const rating = "★".repeat(count) + "☆".repeat(MOST_STARS - count);
  return say("page.puzzle.shared", { date, rating, moves, par });
}
