// What every page but a game has around it.

import { link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { preferences } from "../core/preferences.js";
import { say } from "../core/words.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function frame(title, ...content) {
  const bar = html(
    "div",
    { class: "bar" },
    link("home", say("page.home"), "#/"),
    preferences("bare"),
  );
  return html("div", { class: "page" }, bar, html("h1", { tabindex: -1 }, title), ...content);
}

export function credits() {
  return html("p", { class: "credits" }, say("rules.credits"));
}
