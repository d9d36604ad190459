// The ladder of rivals, with the player's record against each.

import { button, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { myRival, playRival, rivalGames } from "./games.js";
import { recordAgainst } from "./record.js";

export function ladder() {
  const rungs = setup.levels.map((level) => {
    const { wins, helped, losses } = recordAgainst(rivalGames(), level);
    const name = say(`rival.${level}.name`);
    const rung = html(
      "button",
      {
        type: "button",
        "aria-current": String(level === myRival()),
        "aria-label": `${name}, ${place(level)}. ${record(level)}`,
        "data-key": level,
        onclick: () => introduce(level),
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

/** @param {string} level */
function introduce(level) {
  dialog(
    `${say(`rival.${level}.name`)}, ${place(level)}`,
    introduction(level),
    html("p", {}, record(level)),
    button(playRival(level)),
  );
}

/** @param {string} level */
function place(level) {
  const [number, count] = [setup.levels.indexOf(level) + 1, setup.levels.length];
  return say("page.rival.place", { number, count });
}

/** @param {string} level */
function record(level) {
  const { wins, helped, losses } = recordAgainst(rivalGames(), level);
  if (!wins && !losses) return say("page.rival.unplayed");
  return say(helped ? "page.rival.record_helped" : "page.rival.record", { wins, helped, losses });
}
