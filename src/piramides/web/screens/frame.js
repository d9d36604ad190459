// What every page but a game has around it.

import { button, link } from "../core/controls.js";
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

/**
 * A large choice, with a line about it.
 * @param {string} icon
 * @param {string} label
 * @param {string} about
 * @param {string | (() => unknown)} target An address, or what to do.
 */
export function tile(icon, label, about, target) {
  const element =
    typeof target === "string"
      ? link(icon, label, target, "tile")
      : button({ icon, label, run: target, style: "tile" });
  element.lastElementChild?.append(html("small", {}, about));
  return element;
}

export function credits() {
  return html("p", { class: "credits" }, say("rules.credits"));
}
