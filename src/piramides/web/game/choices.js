// Choosing what is played: a preset, when, the house rules and the deck.

import { field } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, section, select } from "../core/fields.js";
import { render } from "../core/render.js";
import { duration, say } from "../core/words.js";
import { DeckPicker } from "../decks/picker.js";
import { houseRuleFields, rulesWith, tenMinutes } from "./house-rules.js";

/** @typedef {{rules: Rules, open_hands: boolean, simple: boolean, hints: boolean, turn_seconds: number | null}} Choices */
/** @typedef {{choices: Choices, choose: (changes: Partial<Choices>) => void}} Choosing */

const DAY = 24 * 60 * 60;
const CLOCKS = [null, 30, 60, 120];
const CLOCKS_OVER_DAYS = [DAY, 3 * DAY, 7 * DAY, 14 * DAY];
export const OPTIONS = /** @type {const} */ (["open_hands", "simple", "hints"]);

/**
 * Hints are a matter of manners, which no preset settles.
 * @param {number} players
 */
export function presets(players) {
  const children = rulesWith({ goals: 2, claim: "standing", start: "loose" });
  return {
    full: { rules: rulesWith(), open_hands: false, simple: false },
    short: { rules: rulesWith({ goals: 3 }), open_hands: false, simple: false },
    ten_minutes: { rules: tenMinutes(players), open_hands: false, simple: false },
    children: { rules: children, open_hands: true, simple: true },
  };
}

export class GameChoices {
  element = html("fieldset");
  picker = new DeckPicker(() => this.chosen.rules);
  #parts = {
    presets: html("div", { class: "presets" }),
    when: html("div", { class: "stack when" }),
    switches: html("div", { class: "stack" }),
  };
  #players = 0;
  #onChange;

  /**
   * @param {Partial<Choices> | undefined} last
   * @param {(changes: Partial<Choices>) => void} onChange It must call `show`.
   */
  constructor(last, onChange) {
    const { open_hands = false, simple = false, hints = false, turn_seconds = null } = last ?? {};
    /** @type {Choices} */
    this.chosen = {
      rules: rulesWith({ ...last?.rules }),
      open_hands,
      simple,
      hints,
      turn_seconds,
    };
    this.#onChange = onChange;
  }

  /**
   * @param {number} players
   * @param {boolean} mayTakeDays Only a server keeps time while every page is closed.
   */
  show(players, mayTakeDays) {
    const [parts, choices] = [this.#parts, this.chosen];
    // Ten minutes hold fewer rounds for more players.
    if (
      this.#players &&
      JSON.stringify(choices.rules) === JSON.stringify(tenMinutes(this.#players))
    )
      choices.rules = tenMinutes(players);
    this.#players = players;
    const clocks = [...CLOCKS, ...(mayTakeDays ? CLOCKS_OVER_DAYS : [])];
    if (!clocks.includes(choices.turn_seconds)) choices.turn_seconds = null;
    const choose = (/** @type {Partial<Choices>} */ changes) => {
      Object.assign(choices, changes);
      this.#onChange(changes);
    };
    render(this.element, layoutView, { ...parts, deck: this.picker.refresh() });
    render(parts.presets, presetsView, { choices, choose, players });
    render(parts.when, whenView, { choices, choose, clocks });
    render(parts.switches, switchesView, { choices, choose });
  }
}

/** @param {Record<"presets" | "when" | "switches" | "deck", HTMLElement>} parts */
function layoutView({ presets, when, switches, deck }) {
  return [
    html("legend", {}, say("page.new.game")),
    presets,
    when,
    section("house-rules", say("page.new.house_rules"), switches),
    deck,
  ];
}

/** @param {Choosing & {players: number}} data */
function presetsView({ choices, choose, players }) {
  return Object.entries(presets(players)).map(([name, preset]) => {
    const checked = JSON.stringify({ ...choices, ...preset }) === JSON.stringify(choices);
    const onchange = () => choose(preset);
    return html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name: "preset", checked, "data-key": name, onchange }),
      html(
        "span",
        {},
        html("b", {}, say(`page.preset.${name}.name`)),
        html("small", {}, say(`page.preset.${name}.about`, { count: preset.rules.rounds ?? 0 })),
      ),
    );
  });
}

/** @param {Choosing & {clocks: (number | null)[]}} data */
function whenView({ choices: { turn_seconds: chosen }, choose, clocks }) {
  const pace = (/** @type {number | null} */ seconds) =>
    !seconds ? "no_clock" : seconds < DAY ? "clock" : "days";
  const label = (/** @type {number | null} */ seconds) =>
    say(`page.new.when.${pace(seconds)}`, { time: duration(seconds ?? 0) });
  const list = select("when", clocks, chosen, (turn_seconds) => choose({ turn_seconds }), label);
  return [
    field(say("page.new.when.label"), list),
    chosen !== null && html("p", { class: "aside" }, say(`page.new.when.about_${pace(chosen)}`)),
  ];
}

/** @param {Choosing} data */
function switchesView({ choices, choose }) {
  return [
    ...houseRuleFields(choices.rules, (rules) => choose({ rules })),
    ...OPTIONS.map((name) =>
      checkbox(name, say(`page.new.${name}`), choices[name], (isOn) => choose({ [name]: isOn })),
    ),
  ];
}
