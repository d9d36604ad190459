// The illustrated rules, with our own rulings marked.

import { html } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { drawing, picture } from "../table/shapes.js";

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
      picture("0 0 400 144", drawing(`rule-${name}`)),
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
    rules ?? { claim: "standing", lock: "unit", four_colours: false, goals: 3, start: "loose" },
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
export function houseRules({ claim, lock, four_colours, goals, start }) {
  const changed = {
    claim: claim !== "formed",
    lock: lock !== "pieces",
    four_colours: !four_colours,
    goals: goals !== 5,
    start: start === "loose",
  };
  return Object.entries(changed)
    .filter(([, differs]) => differs)
    .map(([option]) => say(`rules.house.${option}`, { count: goals }));
}
