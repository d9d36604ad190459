// The illustrated rules, with our own rulings marked.

import { html, svg } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { drawing, picture, towerShape } from "../table/shapes.js";

const FLOOR = 132;

const tower = (/** @type {string} */ pieces, /** @type {number} */ x) =>
  towerShape(pieces.split(" "), x, FLOOR);
const stroke = (/** @type {string} */ d, style = "") =>
  svg("path", { class: `stroke ${style}`, d });
const tick = (/** @type {number} */ x) => stroke(`M${x - 9} 20l6 7 13-15`, "yes");
const cross = (/** @type {number} */ x) => stroke(`M${x - 7} 12l14 14m0-14l-14 14`, "no");
const arrow = (/** @type {number} */ x) => stroke(`M${x - 14} 92h28m-9-9l9 9-9 9`);

/**
 * @param {string} id
 * @param {number} x
 */
function card(id, x) {
  const { frame, figure } = /** @type {Card} */ (setup.deck.find((one) => one.id === id));
  return svg(
    "g",
    { transform: `translate(${x} 34) scale(0.72)` },
    svg("rect", { class: `paper ${frame}`, width: 170, height: 134, rx: 12 }),
    drawing(`picture-${id}`, 10, 44, 0.74),
    drawing(`badge-${frame}`, 22, 22, 1.2),
    towerShape(figure, 124, 124),
  );
}

/**
 * @param {string} frames
 * @param {number} y
 */
function winningRow(frames, y) {
  const colours = frames.split(" ");
  const left = 200 - (colours.length - 1) * 21;
  return svg(
    "g",
    {},
    ...colours.map((colour, n) => drawing(`badge-${colour}`, left + n * 42, y, 1.8)),
  );
}

/** @type {Record<string, () => Child[]>} */
const FIGURES = {
  setup: () => [..."rygbk"].map((c, n) => tower(`${c}1 ${c}2 ${c}3`, 44 + n * 78)),
  move: () => [
    tower("b3 y2", 50),
    tower("g2 r2", 150),
    tower("y1 k1", 250),
    tower("k1 r3", 350),
    ...[50, 150, 250].map(tick),
    cross(350),
  ],
  lock: () => [
    tower("g3", 80),
    tower("r2", 150),
    arrow(215),
    tower("g3 r2", 290),
    drawing("padlock", 326, 66, 1.4),
  ],
  exchange: () => [card("bee", 36), arrow(200), card("boat", 242)],
  goal: () => [
    card("lighthouse", 6),
    tower("b3 r2 y2", 180),
    tick(180),
    arrow(236),
    towerShape(["y2"], 320, 66),
    tower("r2", 288),
    tower("b3", 358),
  ],
  end: () => [
    winningRow("red red red", 26),
    winningRow("red yellow green blue", 72),
    winningRow("black black green green yellow", 118),
  ],
};

/**
 * @param {"h2" | "h3"} heading
 * @param {Rules} [rules] With these, only the house rules in play are listed.
 */
export function rulebook(heading, rules) {
  const sections = setup.sections.map((name) =>
    html(
      "section",
      {},
      html(heading, {}, say(`rules.${name}.title`)),
      picture("0 0 400 144", ...FIGURES[name]()),
      html("p", {}, say(`rules.${name}.source`)),
      html(
        "p",
        { class: "ruling" },
        html("b", {}, `${say("rules.our_ruling")}: `),
        say(`rules.${name}.ruling`),
      ),
    ),
  );
  const changes = houseRules(
    rules ?? { claim: "standing", lock: "unit", four_colours: false, goals: 3 },
  );
  const house = html(
    "section",
    {},
    html(heading, {}, say(rules ? "rules.house.in_this_game" : "page.new.house_rules")),
    html("ul", {}, ...changes.map((change) => html("li", {}, change))),
  );
  const controls = html(
    "section",
    {},
    html(heading, {}, say("page.controls.title")),
    html("p", {}, say("page.controls.touch")),
    html("p", {}, say("page.controls.keys")),
  );
  const parts = rules ? [changes.length > 0 && house, ...sections] : [...sections, house];
  return html("div", { class: "rulebook" }, ...parts, controls);
}

/** @param {Rules} rules */
export function houseRules({ claim, lock, four_colours, goals }) {
  const changed = {
    claim: claim !== "formed",
    lock: lock !== "pieces",
    four_colours: !four_colours,
    goals: goals !== 5,
  };
  return Object.entries(changed)
    .filter(([, differs]) => differs)
    .map(([option]) => say(`rules.house.${option}`, { count: goals }));
}
