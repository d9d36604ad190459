// The menu inside a game. Its rules and cards open over the table, so nothing is interrupted.

import { button, closeDialogs, dialog, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { preferences } from "../core/preferences.js";
import { say } from "../core/words.js";
import { rulebook } from "./rulebook.js";

/**
 * @param {Rules} rules
 * @param {() => Action[]} extras
 * @returns {Action}
 */
export function menuAction(rules, extras = () => []) {
  const showRules = () => dialog(say("page.rules"), rulebook("h3", rules)).classList.add("wide");
  const run = () => {
    const actions = [{ icon: "book", label: say("page.rules"), run: showRules }, ...extras()];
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
