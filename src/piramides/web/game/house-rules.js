// The controls for the house rules, which the backend describes.

import { field } from "../core/controls.js";
import { checkbox, select } from "../core/fields.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";

/** By the number of players. Each gives 40 to 50 turns, at 12 to 15 seconds a turn. */
const ROUNDS_IN_TEN_MINUTES = new Map([
  [2, 20],
  [3, 15],
  [4, 12],
  [5, 10],
]);

/** Above this, a list offers only every tenth number. */
const LAST_OF_EVERY_NUMBER = 20;

/**
 * Fills in the defaults. A value that this release does not know gets the default too.
 * @param {Record<string, unknown>} [changes]
 */
export function rulesWith(changes = {}) {
  const chosen = setup.house_rules.map(({ name, values }) => [
    name,
    values.find((value) => value === changes[name]) ?? values[0],
  ]);
  return /** @type {Rules} */ (Object.fromEntries(chosen));
}

/**
 * The rules of the "Ten minutes" table.
 * @param {number} players
 */
export function tenMinutes(players) {
  return rulesWith({ rounds: ROUNDS_IN_TEN_MINUTES.get(players) });
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} change
 * @param {boolean} [cardsOnly] Leaves out those that need towers.
 */
export function houseRuleFields(rules, change, cardsOnly) {
  const controls = setup.house_rules.filter((rule) => rule.in_cards_only || !cardsOnly);
  return controls.map(({ name, values, label }) => {
    const chosen = rules[/** @type {keyof Rules} */ (name)];
    const choose = (/** @type {unknown} */ value) => change({ ...rules, [name]: value });
    if (values.length === 2)
      return checkbox(name, say(label), chosen === values[1], (isOn) => choose(values[+isOn]));
    const offered = values
      .filter(
        (one) => one === chosen || Number(one) <= LAST_OF_EVERY_NUMBER || Number(one) % 10 === 0,
      )
      .sort((one, other) => Number(one) - Number(other));
    const labelOf = (/** @type {unknown} */ value) => String(value ?? say("page.new.no_limit"));
    return field(say(label), select(name, offered, chosen, choose, labelOf));
  });
}
