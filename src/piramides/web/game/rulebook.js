// The illustrated rules, from the outline in `locales/rulebook.py`.

import { html } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { drawing, picture } from "../table/shapes.js";

/**
 * @param {"h2" | "h3"} heading
 * @param {Rules} [rules] A game's rules. Without them, the usual game and then its options.
 * @param {string[]} controls The messages that say how to play on this screen.
 */
export function rulebook(heading, rules, controls = ["page.controls.touch", "page.controls.keys"]) {
  /** @type {(title: string, ...content: Child[]) => HTMLElement} */
  const section = (title, ...content) =>
    html("section", {}, html(heading, {}, say(title)), ...content);

  const sections = setup.sections.map(({ name, parts }) =>
    section(`rules.${name}.title`, ...inForce(parts, rules).map((part) => shown(part, rules))),
  );
  const changes = rules ? houseRules(rules).map((change) => html("li", {}, change)) : [];
  return html(
    "div",
    { class: "rulebook" },
    changes.length > 0 && section("rules.house.in_this_game", html("ul", {}, ...changes)),
    ...sections,
    !rules && section("rules.options.title", html("p", {}, say("rules.options.intro")), options()),
    section("page.controls.title", ...controls.map((key) => html("p", {}, say(key)))),
  );
}

/**
 * Says each way in which these rules differ from the usual game.
 * @param {Rules} rules
 */
export function houseRules(rules) {
  return inForce(houseParts(), rules).map((part) => wording(part, rules));
}

function houseParts() {
  return setup.sections.flatMap(({ parts }) => parts).filter(({ kind }) => kind === "house");
}

/**
 * @param {Part[]} parts
 * @param {Rules} [rules]
 */
function inForce(parts, rules) {
  if (!rules) return parts.filter(({ usual }) => usual);
  return parts.filter(({ when }) =>
    Object.entries(rules).every(([option, value]) => when[option]?.includes(value) ?? true),
  );
}

/**
 * @param {Part} part
 * @param {Rules} [rules]
 */
function wording({ name }, rules) {
  return say(`rules.${name}`, rules && { count: rules.goals });
}

/**
 * @param {Part} part
 * @param {Rules} [rules]
 */
function shown(part, rules) {
  if (part.kind === "picture") return picture("0 0 400 144", drawing(`rule-${part.name}`));
  if (part.kind === "source") return html("p", {}, wording(part, rules));
  const isHouse = part.kind === "house";
  return html(
    "p",
    { class: isHouse ? "ruling house" : "ruling" },
    html("b", {}, `${say(isHouse ? "rules.house_rule" : "rules.our_ruling")}: `),
    wording(part, rules),
  );
}

/** Lists each house rule by what switching it on would change. */
function options() {
  const items = houseParts().map(({ name }) => {
    const key = `rules.options.${name.replace("house.", "")}`;
    return html("li", {}, html("b", {}, `${say(`${key}.title`)}. `), say(`${key}.effect`));
  });
  return html("ul", {}, ...items);
}
