// The face of a seat.

import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { drawing, picture } from "../table/shapes.js";

/** @param {string} name */
export function avatar(name, isCrowned = false) {
  const face = picture(
    isCrowned ? "-17 -34 134 134" : "0 0 100 100",
    drawing(`avatar-${name}`),
    isCrowned && drawing("crown", 19, -40, 0.62),
  );
  face.classList.add("avatar");
  face.dataset.picture = name;
  return face;
}

/**
 * A rival, pleased or put out, with what it has to say.
 * @param {string} level
 * @param {"scored" | "conceded" | "won" | "lost"} event
 */
export function reaction(level, event) {
  const mood = event === "scored" || event === "won" ? "glad" : "glum";
  const face = html("span", { class: `face ${mood}` }, avatar(level), icon(mood));
  return html(
    "div",
    { class: "reaction" },
    face,
    html("q", {}, say(`rival.${level}.says.${event}`)),
  );
}

/**
 * A row of faces to choose from.
 * @param {string} label
 * @param {string} chosen
 * @param {string[]} taken Other players' pictures, which are left out.
 * @param {(name: string) => void} choose
 */
export function avatarPicker(label, chosen, taken, choose) {
  const choices = setup.avatars
    .filter((name) => name === chosen || !taken.includes(name))
    .map((name) => {
      const onclick = () => {
        for (const other of choices) other.setAttribute("aria-pressed", String(other === choice));
        choose(name);
      };
      const about = {
        "aria-label": say(`avatar.${name}`),
        "aria-pressed": String(name === chosen),
      };
      /** @type {HTMLElement} */
      const choice = html(
        "button",
        { type: "button", "data-key": `${label}-${name}`, ...about, onclick },
        avatar(name),
      );
      return choice;
    });
  return html("div", { class: "avatar-picker", role: "group", "aria-label": label }, ...choices);
}

/** @param {string[]} taken */
export function spareAvatar(taken) {
  return setup.avatars.find((name) => !taken.includes(name)) ?? "";
}
