// What people with real pyramids need before they start.

import { html } from "../core/elements.js";
import { say } from "../core/words.js";
import { drawing, picture } from "../table/shapes.js";

/** The rules' message on how to play on this screen. */
export const CONTROLS = ["page.real.controls"];

export function setUpPicture() {
  const nests = picture("0 10 400 134", drawing("rule-nests"));
  return html(
    "figure",
    { class: "set-up" },
    nests,
    html("figcaption", {}, say("page.real.set_up")),
  );
}
