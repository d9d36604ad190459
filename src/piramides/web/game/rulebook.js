// The illustrated rules, from the outline in `locales/rulebook.py`.

import { html } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { duration, say } from "../core/words.js";
import { drawing, picture } from "../table/shapes.js";

const CONTROLS = ["page.controls.touch", "page.controls.keys"];

/**
 * @param {"h2" | "h3"} heading
 * @param {Rules} [rules] A game's rules. Without them, the usual game and then its options.
 * @param {string[]} controls The messages that say how to play on this screen.
 */
export function rulebook(heading, rules, controls = CONTROLS) {
  const sections = setup.sections.map(({ name, parts }) =>
    section(
      heading,
      `rules.${name}.title`,
      ...inForce(parts, rules).map((part) => shown(part, rules)),
    ),
  );
  const changes = rules ? houseRules(rules).map((change) => html("li", {}, change)) : [];
  return html(
    "div",
    { class: "rulebook" },
    changes.length > 0 && section(heading, "rules.house.in_this_game", html("ul", {}, ...changes)),
    ...sections,
    section(heading, "page.controls.title", ...controls.map((key) => html("p", {}, say(key)))),
    !rules &&
      html(
        "section",
        {},
        html(
          "details",
          {},
          html("summary", {}, say("rules.options.title")),
          html("p", {}, say("rules.options.intro")),
          options(),
        ),
      ),
  );
}

/**
 * The parts of the rules that hold in a puzzle, after those of its own.
 * @param {Rules} rules
 */
export function puzzleRulebook(rules) {
  const shared = setup.sections
    .filter(({ name }) => name === "move" || name === "goal")
    .map(({ name, parts }) => {
      const told = inForce(parts, rules).filter(
        (part) => name === "move" || part.kind === "picture",
      );
      return section("h3", `rules.${name}.title`, ...told.map((part) => shown(part, rules)));
    });
  const own = ["rules", "lock", "about"].map((key) => html("p", {}, say(`page.puzzle.${key}`)));
  shared[1].append(html("p", {}, say("page.puzzle.goal")));
  const controls = CONTROLS.map((key) => html("p", {}, say(key)));
  return html(
    "div",
    { class: "rulebook" },
    section("h3", "page.puzzle.all", ...own),
    ...shared,
    section("h3", "page.controls.title", ...controls),
  );
}

/**
 * @param {"h2" | "h3"} heading
 * @param {string} title The key of a message.
 * @param {Child[]} content
 */
function section(heading, title, ...content) {
  return html("section", {}, html(heading, {}, say(title)), ...content);
}

/**
 * What a table's players should know before they start: its clock and its house rules.
 * @param {Rules} rules
 * @param {number | null} [seconds] For each turn.
 */
export function tableNotes(rules, seconds) {
  const clock = seconds ? [say("page.clock.about", { time: duration(seconds) })] : [];
  return [...clock, ...houseRules(rules)].map((note) => html("p", { class: "aside" }, note));
}

/**
 * Says each way in which these rules differ from the usual game.
 * @param {Rules} rules
 */
function houseRules(rules) {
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
  const own = rules?.[/** @type {keyof Rules} */ (name.replace("house.", ""))];
  return say(`rules.${name}`, { count: Number(own ?? rules?.goals) });
}

/**
 * @param {Part} part
 * @param {Rules} [rules]
 */
function shown(part, rules) {
  if (part.kind === "picture") return picture("0 0 400 144", drawing(`rule-${part.name}`));
  // Folded away, our ruling on the fourth colour must not take a way of winning with it.
  if (part.name === "end.source" && (rules?.four_colours ?? true))
    return html("p", {}, say("page.rules_end"));
  if (part.kind === "source") return html("p", {}, wording(part, rules));
  if (part.kind === "ruling") {
    const ruling = html("p", {}, wording(part, rules));
    return html("details", { class: "ours" }, html("summary", {}, say("rules.our_ruling")), ruling);
  }
  const label = html("b", {}, `${say("rules.house_rule")}: `);
  return html("p", { class: "ruling house" }, label, wording(part, rules));
}

/** Lists each house rule by what switching it on would change. */
function options() {
  const items = houseParts().map(({ name }) => {
    const key = `rules.options.${name.replace("house.", "")}`;
    return html("li", {}, html("b", {}, `${say(`${key}.title`)}. `), say(`${key}.effect`));
  });
  return html("ul", {}, ...items);
}
