// The coach's review: each seat's chances through the game, and the turns that mattered most.

import { button } from "../core/controls.js";
import { html, svg } from "../core/elements.js";
import { say } from "../core/words.js";
import { figureCard } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */
/**
 * @typedef {object} Moment A turn that mattered, ready to show.
 * @property {string} key
 * @property {number} turns How many had been played before it.
 * @property {boolean} isMistake
 * @property {string} label
 * @property {string} text
 * @property {Card} [card]
 * @property {Turn | null} suggested
 * @property {Pick<Hint, "figure" | "danger">} reason
 */

/** Lines differ in their dashes too, so that nothing depends on hue. */
const DASHES = ["none", "8 4", "1 5", "12 4 1 4", "4 7"];

/**
 * The graph, which is stretched behind the replay's slider.
 * @param {{chances: number[][], marked: number[], places: number[]}} data `places` is each turn's share of
 *   the width.
 */
export function graphView({ chances, marked, places }) {
  const lines = chances[0].map((_, seat) =>
    line(`M${chances.map((now, turn) => `${places[turn]} ${1 - now[seat]}`).join("L")}`, seat),
  );
  const marks = marked.map((turns) => svg("path", { class: "rule", d: `M${places[turns]} 0v1` }));
  const shape = { viewBox: "0 0 1 1", preserveAspectRatio: "none" };
  const about = { class: "graph", role: "img", "aria-label": say("coach.graph") };
  return svg(
    "svg",
    { ...shape, ...about },
    svg("path", { class: "rule", d: "M0 .5h1" }),
    ...marks,
    ...lines,
  );
}

/**
 * Lists the turns that mattered, in order. A slip that let a goal in is told with that goal.
 * @param {Review} review
 * @param {TableScene[]} scenes
 * @param {Narrator} narrator
 * @returns {Moment[]}
 */
export function momentsOf({ turning_points: points, setbacks }, scenes, narrator) {
  const isTheReaderJudged = setbacks.some(({ seat }) => seat === narrator.you);
  const goals = setbacks.filter(({ seat }) => !isTheReaderJudged || seat === narrator.you);
  const isToldWithAGoal = (/** @type {TurningPoint} */ { turns, why, card }) =>
    why === "blocks" && goals.some((goal) => goal.turns === turns && goal.card === card);
  return [
    ...points.filter((one) => !isToldWithAGoal(one)).map((one) => aMove(one, scenes, narrator)),
    ...goals.map((goal) => aGoalAgainst(goal, narrator)),
  ].sort((one, other) => one.turns - other.turns);
}

/**
 * A button for each turn that mattered, and the graph's key.
 * @param {object} data
 * @param {Moment[]} data.moments
 * @param {Narrator} data.narrator
 * @param {string} [data.current]
 * @param {(key: string) => void} data.choose
 */
export function momentsView({ moments, narrator, current, choose }) {
  const buttons = moments.map(({ key, label }) => {
    const attributes = {
      type: "button",
      class: "button",
      "data-key": key,
      "aria-pressed": String(key === current),
      onclick: () => choose(key),
    };
    return html("button", attributes, label);
  });
  const isFlawless = !moments.some(({ isMistake }) => isMistake);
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
      ...buttons,
      isFlawless && html("small", {}, say("coach.no_mistakes")),
    ),
  ];
}

/** @param {{moment: Moment, playOn?: () => unknown}} data */
export function storyView({ moment, playOn: run }) {
  return [
    moment.card && figureCard(moment.card),
    html("p", {}, moment.text),
    run && button({ icon: "play", label: say("page.play_on.here"), run }),
  ];
}

/**
 * What was played, and the better move or why it was good.
 * @param {TurningPoint} point
 * @param {TableScene[]} scenes
 * @param {Narrator} narrator
 * @returns {Moment}
 */
function aMove(point, scenes, narrator) {
  const { turns, is_mistake: isMistake, figure, danger } = point;
  const [played] = scenes[turns + 1].moves;
  const card = (/** @type {string} */ id) => ({ card: narrator.cardName(id) });
  const sentences = [
    changeOf(point, narrator),
    point.exchanged
      ? narrator.about(point.seat, "coach.exchanged", card(point.exchanged))
      : narrator.turn(played),
    isMistake && played.goal && say("coach.it_scored", card(played.goal)),
    isMistake
      ? `${say("page.review.better")} ${narrator.hint(point)}`
      : `${say("page.review.good")} ${narrator.reason(point)}`,
  ];
  return {
    key: `move-${turns}`,
    turns,
    isMistake,
    label: say(`page.review.${isMistake ? "slip" : "fine"}`, { number: turns + 1 }),
    text: sentences.filter(Boolean).join(" "),
    card: point.card ? narrator.card(point.card) : undefined,
    suggested: point.turn,
    reason: { figure, danger },
  };
}

/**
 * When a goal could be seen, and what would have stopped it. It names no other card of the scorer's.
 * @param {Setback} goal
 * @param {Narrator} narrator
 * @returns {Moment}
 */
function aGoalAgainst(goal, narrator) {
  const { turns, seat, verdict, seen, stop } = goal;
  const [card, number] = [narrator.cardName(goal.card), turns + 1];
  const percent = Math.floor(100 * goal.probability);
  const sentences = [
    narrator.about(goal.scorer, "coach.story.goal", { number: goal.scored + 1, card }),
    seen !== null && say("coach.story.seen", { number: seen + 1 }),
    narrator.about(seat, `coach.story.${verdict}`, { number, percent }),
    goal.is_opened && say("coach.story.opened"),
    stop && say("coach.story.stop", { number }),
    stop && narrator.instruction(stop),
  ];
  const isMistake = verdict === "missed";
  return {
    key: `goal-${goal.scored}-${seat}`,
    turns,
    isMistake,
    label: say(`page.review.${isMistake ? "missed" : "goal"}`, { card, number }),
    text: sentences.filter(Boolean).join(" "),
    card: narrator.card(goal.card),
    suggested: stop,
    reason: { figure: narrator.card(goal.card).figure, danger: goal.danger },
  };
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
