// The rules and the cards, as pages of their own.

import { link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { cardGrid } from "../game/cards.js";
import { rulebook } from "../game/rulebook.js";
import { credits, frame } from "./frame.js";

/** @returns {Page} */
export function rulesPage() {
  const lesson = html(
    "div",
    { class: "row" },
    link("learn", say("page.lesson.open"), "#/lesson", "primary"),
  );
  const intro = html("p", {}, say("page.rules_intro"));
  return {
    element: frame(
      say("page.rules"),
      intro,
      rulebook("h2"),
      lesson,
      html("p", { class: "aside" }, say("page.rules_origin")),
      credits(),
    ),
  };
}

/** @returns {Page} */
export function cardsPage() {
  const title = say("page.deck.title", { count: setup.deck.length });
  return {
    element: frame(title, html("p", {}, say("page.deck.about")), cardGrid(setup.deck), credits()),
  };
}
