// The menu inside a game. Its rules and cards open over the table, so nothing is interrupted.

import { buttons, closing, dialog, link } from "../core/controls.js";
import { html, present } from "../core/elements.js";
import { preferences } from "../core/preferences.js";
import { say } from "../core/words.js";
import { puzzleRulebook, rulebook } from "./rulebook.js";

/**
 * @param {() => (Action | Nothing)[]} actions
 * @returns {Action}
 */
export function menuAction(actions) {
  const run = () => {
    const choices = buttons(present(actions()).map(closing));
    const home = link("home", say("page.home"), "#/");
    dialog(say("page.menu"), preferences(), html("div", { class: "stack" }, ...choices, home));
  };
  return { icon: "menu", label: say("page.menu"), run };
}

/**
 * @param {Rules} rules
 * @param {string[] | "puzzle"} [controls] As for `rulebook`, unless the rules are a puzzle's.
 * @returns {Action}
 */
export function rulesAction(rules, controls) {
  const label = say("page.rules");
  const run = () => {
    const book = controls === "puzzle" ? puzzleRulebook(rules) : rulebook("h3", rules, controls);
    dialog(label, book).classList.add("wide");
  };
  return { icon: "book", label, run };
}
