// The coach's review: each seat's chances through the game, and the turns that mattered most.

import { call } from "../backend/index.js";
import { button, closeDialogs, dialog } from "../core/controls.js";
import { html, svg } from "../core/elements.js";
import { say } from "../core/words.js";

/** @import { Narrator } from "./narrator.js" */

const [WIDTH, HEIGHT, LEFT, TOP] = [400, 150, 44, 14];
/** Lines differ in their dashes too, so that nothing depends on hue. */
const DASHES = ["none", "8 4", "1 5", "12 4 1 4", "4 7"];

/**
 * Shows its progress in a dialog, and stops if that is closed.
 * @param {Blob} record
 * @returns {Promise<Review | undefined>}
 */
export async function fetchReview(record) {
  const bar = html("progress", { "aria-label": say("coach.working") });
  const waiting = dialog(say("coach.working"), bar);
  const closed = new AbortController();
  waiting.addEventListener("close", () => closed.abort());
  /** @param {ReviewProgress} progress */
  const onProgress = ({ done, total }) => Object.assign(bar, { max: total || 1, value: done });
  try {
    const options = { onProgress, signal: closed.signal };
    return /** @type {Review} */ (await call("review_a_record", record, options));
  } catch (error) {
    if (!closed.signal.aborted) throw error;
  } finally {
    if (waiting.open) closeDialogs();
  }
}

/**
 * @param {Review} review
 * @param {TableScene[]} scenes
 * @param {Narrator} narrator
 * @param {(point: TurningPoint) => void} goTo
 */
export function showReview(review, scenes, narrator, goTo) {
  const entries = (/** @type {boolean} */ ofMistakes) =>
    review.turning_points
      .filter((point) => point.is_mistake === ofMistakes)
      .map((point) => entry(point, scenes, narrator, goTo));
  const [mistakes, best] = [entries(true), entries(false)];
  const legend = narrator.seats.map((_, seat) =>
    html(
      "span",
      {},
      svg("svg", { viewBox: "0 -4 34 8", "aria-hidden": "true" }, line("M1 0H33", seat)),
      narrator.name(seat),
    ),
  );
  dialog(
    say("page.review.open"),
    html("h3", {}, say("coach.graph")),
    graph(review),
    html("div", { class: "legend" }, ...legend),
    html("h3", {}, say(mistakes.length ? "coach.mistakes" : "coach.no_mistakes")),
    mistakes.length > 0 && html("ul", { class: "list" }, ...mistakes),
    best.length > 0 && html("h3", {}, say("coach.best_moves", { count: best.length })),
    best.length > 0 && html("ul", { class: "list" }, ...best),
    html("p", { class: "aside" }, say("page.review.fair")),
  ).classList.add("review");
}

/**
 * The better move, or why the played one was good.
 * @param {TurningPoint} point
 * @param {Narrator} narrator
 */
export function adviceOf(point, narrator) {
  return point.is_mistake
    ? `${say("page.review.better")} ${narrator.hint(point)}`
    : `${say("page.review.good")} ${narrator.reason(point)}`;
}

/**
 * @param {TurningPoint} point
 * @param {TableScene[]} scenes
 * @param {Narrator} narrator
 * @param {(point: TurningPoint) => void} goTo
 */
function entry(point, scenes, narrator, goTo) {
  const [played, next] = [1, 2].map((later) => scenes[point.turns + later]?.moves[0]);
  const name = narrator.name(point.seat);
  const [before, after] = [point.before, point.after].map((chance) => Math.round(100 * chance));
  const figures = { number: point.turns + 1, name, before, after };
  const story = [
    point.exchanged
      ? say("coach.exchanged", { name, card: narrator.cardName(point.exchanged) })
      : narrator.turn(played),
    point.is_mistake &&
      played.goal &&
      say("coach.it_scored", { card: narrator.cardName(played.goal) }),
    point.is_mistake &&
      next?.goal &&
      say("coach.then_scored", {
        name: narrator.name(next.seat),
        card: narrator.cardName(next.goal),
      }),
  ];
  const about = html(
    "span",
    {},
    html("b", {}, say(point.is_mistake ? "coach.fell" : "coach.rose", figures)),
    html("small", {}, story.filter(Boolean).join(" ")),
    point.is_mistake ? adviceOf(point, narrator) : narrator.reason(point),
  );
  const run = () => {
    closeDialogs();
    goTo(point);
  };
  return html(
    "li",
    {},
    about,
    button({ icon: "eye", label: say("page.review.show"), run, style: "bare" }),
  );
}

/** @param {Review} review */
function graph({ chances, turning_points }) {
  const x = (/** @type {number} */ turn) => LEFT + (WIDTH * turn) / Math.max(1, chances.length - 1);
  const y = (/** @type {number} */ chance) => TOP + HEIGHT * (1 - chance);
  const axis = [0, 0.5, 1].flatMap((level) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(level)}h${WIDTH}` }),
    svg("text", { x: LEFT - 4, y: y(level) + 4, "text-anchor": "end" }, `${100 * level}%`),
  ]);
  const marked = turning_points.map(({ turns }) => turns).sort((one, other) => one - other);
  const marks = marked.flatMap((turns, n) => [
    svg("path", { class: "rule", d: `M${x(turns + 1)} ${TOP}v${HEIGHT + 4}` }),
    // The numbers take two rows in turn, so that those of nearby turns do not overlap.
    svg(
      "text",
      { x: x(turns + 1), y: y(0) + 16 + 14 * (n % 2), "text-anchor": "middle" },
      String(turns + 1),
    ),
  ]);
  const lines = chances[0].map((_, seat) =>
    line(`M${chances.map((now, turn) => `${x(turn)} ${y(now[seat])}`).join("L")}`, seat),
  );
  const viewBox = `0 0 ${LEFT + WIDTH + 10} ${TOP + HEIGHT + 36}`;
  return svg(
    "svg",
    { class: "graph", viewBox, role: "img", "aria-label": say("coach.graph") },
    ...axis,
    ...marks,
    ...lines,
  );
}

/**
 * @param {string} d
 * @param {number} seat
 */
function line(d, seat) {
  return svg("path", { class: `chances seat-${seat}`, d, "stroke-dasharray": DASHES[seat] });
}
