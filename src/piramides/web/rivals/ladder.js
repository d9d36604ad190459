// The ladder of rivals, with the player's record against each.

import { button, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { playRival } from "./games.js";
import { recordAgainst } from "./record.js";

/**
 * @param {KeptResult[]} results
 * @param {string} current
 */
export function ladder(results, current) {
  const rungs = setup.levels.map((level) => {
    const { wins, helped, losses } = recordAgainst(results, level);
    const name = say(`rival.${level}.name`);
    const rung = html(
      "button",
      {
        type: "button",
        "aria-current": String(level === current),
        "aria-label": `${name}, ${place(level)}. ${record(results, level)}`,
        "data-key": level,
        onclick: () => introduce(results, level),
      },
      avatar(level),
      wins > 0 && html("i", { class: "beaten" }, icon(wins > helped ? "check" : "hint")),
      html("b", {}, name),
      html("small", {}, wins + losses > 0 && `${wins}–${losses}`),
    );
    return html("li", {}, rung);
  });
  return html("ol", { class: "ladder", "aria-label": say("page.rival.ladder") }, ...rungs);
}

/**
 * A rival's portrait, beside a line about how it plays.
 * @param {string} level
 */
export function introduction(level) {
  const about = html("p", {}, say(`rival.${level}.about`));
  return html("div", { class: "rival" }, avatar(level), about);
}

/**
 * @param {KeptResult[]} results
 * @param {string} level
 */
function introduce(results, level) {
  dialog(
    `${say(`rival.${level}.name`)}, ${place(level)}`,
    introduction(level),
    html("p", {}, record(results, level)),
    button(playRival(level)),
  );
}

/** @param {string} level */
function place(level) {
  const [number, count] = [setup.levels.indexOf(level) + 1, setup.levels.length];
  return say("page.rival.place", { number, count });
}

/**
 * @param {KeptResult[]} results
 * @param {string} level
 */
function record(results, level) {
  const { wins, helped, losses } = recordAgainst(results, level);
  if (!wins && !losses) return say("page.rival.unplayed");
  return say(helped ? "page.rival.record_helped" : "page.rival.record", { wins, helped, losses });
}
