// The menu inside a game. Its rules and cards open over the table, so nothing is interrupted.

import { button, closeDialogs, dialog, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { preferences } from "../core/preferences.js";
import { say } from "../core/words.js";
import { rulebook } from "./rulebook.js";

/**
 * @param {Rules} rules
 * @param {() => Action[]} extras
 * @param {string[]} [controls] As for `rulebook`.
 * @returns {Action}
 */
export function menuAction(rules, extras = () => [], controls) {
  const run = () => {
    const actions = [rulesAction(rules, controls), ...extras()];
    const buttons = actions.map((action) => {
      const closeThenRun = () => {
        closeDialogs();
        return action.run();
      };
      return button({ ...action, run: closeThenRun });
    });
    const home = link("home", say("page.home"), "#/");
    dialog(say("page.menu"), preferences(), html("div", { class: "stack" }, ...buttons, home));
  };
  return { icon: "menu", label: say("page.menu"), run };
}

/**
 * @param {Rules} rules
 * @param {string[]} [controls]
 * @returns {Action}
 */
export function rulesAction(rules, controls) {
  const label = say("page.rules");
  const run = () => dialog(label, rulebook("h3", rules, controls)).classList.add("wide");
  return { icon: "book", label, run };
}
