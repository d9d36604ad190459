// The coach's review: each seat's chances through the game, and the turns that mattered most.

import { button, closeDialogs, dialog } from "../core/controls.js";
import { html, svg } from "../core/elements.js";
import { request, unreachable } from "../core/server.js";
import { say } from "../core/words.js";

/** @import { Cast } from "./cast.js" */

const [WIDTH, HEIGHT, LEFT, TOP] = [400, 150, 34, 14];
const PATIENCE_MS = 600_000;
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
  try {
    const { body } = await request("ui/review", { body: record, patience: PATIENCE_MS });
    const reader = /** @type {ReadableStream} */ (body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let unread = ""; waiting.open;) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      if (value === undefined) throw unreachable();
      const lines = (unread + value).split("\n");
      unread = lines.pop() ?? "";
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.chances) return message;
        Object.assign(bar, { max: message.total || 1, value: message.done });
      }
    }
    await reader.cancel();
  } finally {
    waiting.close();
  }
}

/**
 * @param {Review} review
 * @param {Scene[]} scenes
 * @param {Cast} cast
 * @param {(point: Hint) => void} goTo
 */
export function showReview(review, scenes, cast, goTo) {
  const points = review.turning_points.map((point) => {
    const [name, loss] = [cast.name(point.seat), Math.round(100 * point.loss)];
    const run = () => {
      closeDialogs();
      goTo(point);
    };
    const about = html(
      "span",
      {},
      html("b", {}, say("coach.turning_point", { number: point.turns + 1, name, loss })),
      html("small", {}, cast.turn(scenes[point.turns + 1].moves[0])),
      `${say("page.review.better")} ${cast.hint(point)}`,
    );
    return html(
      "li",
      {},
      about,
      button({ icon: "eye", label: say("page.review.show"), run, style: "bare" }),
    );
  });
  const legend = cast.seats.map((_, seat) =>
    html(
      "span",
      {},
      svg("svg", { viewBox: "0 -4 34 8", "aria-hidden": "true" }, line("M1 0H33", seat)),
      cast.name(seat),
    ),
  );
  dialog(
    say("page.review.open"),
    html("h3", {}, say("coach.graph")),
    graph(review),
    html("div", { class: "legend" }, ...legend),
    html("h3", {}, say(points.length ? "coach.turning_points" : "coach.no_mistakes")),
    points.length > 0 && html("ul", { class: "list" }, ...points),
    html("p", { class: "aside" }, say("page.review.fair")),
  ).classList.add("review");
}

/** @param {Review} review */
function graph({ chances, turning_points }) {
  const x = (/** @type {number} */ turn) => LEFT + (WIDTH * turn) / Math.max(1, chances.length - 1);
  const y = (/** @type {number} */ chance) => TOP + HEIGHT * (1 - chance);
  const axis = [0, 0.5, 1].flatMap((level) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(level)}h${WIDTH}` }),
    svg("text", { x: LEFT - 4, y: y(level) + 4, "text-anchor": "end" }, `${100 * level}%`),
  ]);
  const marks = turning_points.flatMap(({ turns }) => [
    svg("path", { class: "rule", d: `M${x(turns + 1)} ${TOP}v${HEIGHT + 4}` }),
    svg("text", { x: x(turns + 1), y: y(0) + 16, "text-anchor": "middle" }, String(turns + 1)),
  ]);
  const lines = chances[0].map((_, seat) =>
    line(`M${chances.map((now, turn) => `${x(turn)} ${y(now[seat])}`).join("L")}`, seat),
  );
  const viewBox = `0 0 ${LEFT + WIDTH + 10} ${TOP + HEIGHT + 22}`;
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
