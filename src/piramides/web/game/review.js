// The coach's review: each seat's chances through the game, and the turns that mattered most.

import { html, svg } from "../core/elements.js";
import { say } from "../core/words.js";

/** @import { Narrator } from "./narrator.js" */

/** Lines differ in their dashes too, so that nothing depends on hue. */
const DASHES = ["none", "8 4", "1 5", "12 4 1 4", "4 7"];

/**
 * The graph, which is stretched behind the replay's slider.
 * @param {{review: Review, places: number[]}} data `places` is each turn's share of the width.
 */
export function graphView({ review: { chances, turning_points }, places }) {
  const lines = chances[0].map((_, seat) =>
    line(`M${chances.map((now, turn) => `${places[turn]} ${1 - now[seat]}`).join("L")}`, seat),
  );
  const marks = turning_points.map(({ turns }) =>
    svg("path", { class: "rule", d: `M${places[turns]} 0v1` }),
  );
  const shape = { viewBox: "0 0 1 1", preserveAspectRatio: "none" };
  const about = { class: "graph", role: "img", "aria-label": say("coach.graph") };
  return [
    svg(
      "svg",
      { ...shape, ...about },
      svg("path", { class: "rule", d: "M0 .5h1" }),
      ...marks,
      ...lines,
    ),
  ];
}

/**
 * A button for each turn that mattered, and the graph's key.
 * @param {{review: Review, narrator: Narrator, current?: number, goTo: (index: number) => void}} data
 */
export function momentsView({ review: { turning_points: points }, narrator, current, goTo }) {
  const moments = points.map((point, index) => {
    const attributes = {
      type: "button",
      class: `button ${point.is_mistake ? "mistake" : "good"}`,
      "data-key": `moment-${index}`,
      "aria-pressed": String(point.turns === current),
      "aria-description": changeOf(point, narrator),
      onclick: () => goTo(index),
    };
    const label = say(`page.review.${point.is_mistake ? "slip" : "fine"}`, {
      number: point.turns + 1,
    });
    return html("button", attributes, label);
  });
  const isFlawless = !points.some((point) => point.is_mistake);
  const key = narrator.seats.map((_, seat) => {
    const sample = svg(
      "svg",
      { viewBox: "0 -4 24 8", "aria-hidden": "true" },
      line("M1 0H23", seat),
    );
    return html("span", {}, sample, narrator.label(seat));
  });
  return [
    html("div", { class: "legend" }, ...key),
    html(
      "div",
      { class: "moments" },
      ...moments,
      isFlawless && html("small", {}, say("coach.no_mistakes")),
    ),
  ];
}

/**
 * What was played, what came of it, and the better move or why it was good.
 * @param {TurningPoint} point
 * @param {TableScene[]} scenes
 * @param {Narrator} narrator
 */
export function storyOf(point, scenes, narrator) {
  const [played, next] = [1, 2].map((later) => scenes[point.turns + later]?.moves[0]);
  const card = (/** @type {string} */ id) => ({ card: narrator.cardName(id) });
  const sentences = [
    changeOf(point, narrator),
    point.exchanged
      ? narrator.about(point.seat, "coach.exchanged", card(point.exchanged))
      : narrator.turn(played),
    point.is_mistake && played.goal && say("coach.it_scored", card(played.goal)),
    point.is_mistake &&
      next?.goal &&
      narrator.about(next.seat, "coach.then_scored", card(next.goal)),
    point.is_mistake
      ? `${say("page.review.better")} ${narrator.hint(point)}`
      : `${say("page.review.good")} ${narrator.reason(point)}`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {TurningPoint} point
 * @param {Narrator} narrator
 */
function changeOf(point, narrator) {
  const [before, after] = [point.before, point.after].map((chance) => Math.round(100 * chance));
  const figures = { number: point.turns + 1, before, after };
  return narrator.about(point.seat, point.is_mistake ? "coach.fell" : "coach.rose", figures);
}

/**
 * @param {string} d
 * @param {number} seat
 */
function line(d, seat) {
  return svg("path", { class: `chances seat-${seat}`, d, "stroke-dasharray": DASHES[seat] });
}
