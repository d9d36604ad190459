// The ladder of rivals, with the player's record against each.

import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { myRival, playRival, results } from "../rivals/games.js";
import { recordAgainst } from "../rivals/record.js";
import { frame } from "./frame.js";

/** @returns {Page} */
export function rivalsPage() {
  const [element, leaving] = [html("div"), new AbortController()];
  const refresh = () => render(element, ladderView, { results: results(), current: myRival() });
  addEventListener("stored", refresh, { signal: leaving.signal });
  refresh();
  return { element, refresh, leave: () => leaving.abort() };
}

/** @param {{results: KeptResult[], current: string}} data */
function ladderView({ results, current }) {
  const rungs = setup.levels.map((level, index) => {
    const { wins, helped, losses } = recordAgainst(results, level);
    const key = helped ? "record_helped" : "record";
    const about = html(
      "span",
      {},
      html("b", {}, `${index + 1}. ${say(`rival.${level}.name`)}`),
      html("small", {}, say(`rival.${level}.about`)),
      wins + losses > 0 &&
        html("small", { class: "record" }, say(`page.rival.${key}`, { wins, helped, losses })),
    );
    const beaten =
      wins > 0 && html("i", { class: "beaten" }, icon(wins > helped ? "check" : "hint"));
    const play = button({
      ...playRival(level),
      style: level === current ? "primary bare" : "bare",
    });
    const attributes = { "data-key": level, "aria-current": String(level === current) };
    return html(
      "li",
      attributes,
      html("div", { class: "face" }, avatar(level), beaten),
      about,
      play,
    );
  });
  const ladder = html(
    "ol",
    { class: "list ladder", "aria-label": say("page.rival.ladder") },
    ...rungs,
  );
  const custom = html("div", { class: "row" }, link("people", say("page.new.open"), "#/new"));
  return frame(say("page.rival.title"), ladder, custom);
}
