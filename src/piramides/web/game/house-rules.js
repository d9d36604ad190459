// The controls for the house rules, which the backend describes.

import { field } from "../core/controls.js";
import { checkbox, select } from "../core/fields.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";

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
 * @param {Rules} rules
 * @param {(changes: Partial<Rules>) => void} change
 * @param {boolean} [cardsOnly] Leaves out those that need towers.
 */
export function houseRuleFields(rules, change, cardsOnly) {
  const controls = setup.house_rules.filter((rule) => rule.in_cards_only || !cardsOnly);
  return controls.map(({ name, values, label }) => {
    const chosen = rules[/** @type {keyof Rules} */ (name)];
    const choose = (/** @type {unknown} */ value) => change({ [name]: value });
    if (values.length === 2)
      return checkbox(name, say(label), chosen === values[1], (isOn) => choose(values[+isOn]));
    const inOrder = [...values].sort((one, other) => Number(one) - Number(other));
    return field(say(label), select(name, inOrder, chosen, choose));
  });
}
