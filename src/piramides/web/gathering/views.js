// What a gathering's page and its big screen both show.

import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";

/** @param {GatheringState} state */
export function progress({ round, tables, is_finished }) {
  if (is_finished) return say("page.gathering.is_over");
  if (!round) return "";
  const done = tables.filter(({ has_ended }) => has_ended).length;
  const finished = say("page.gathering.progress", { done, count: tables.length });
  return `${say("page.gathering.round", { number: round })} · ${finished}`;
}

/**
 * @param {RoundTable} table
 * @param {number} index
 */
export function tableCard({ has_ended, sitters }, index) {
  const status = say(`page.gathering.table_${has_ended ? "done" : "playing"}`);
  const about = `${say("page.gathering.table", { number: index + 1 })}, ${status}`;
  const rows = sitters.map(({ name, picture, goals, has_won }) =>
    html(
      "p",
      { class: has_won ? "winner" : "" },
      avatar(picture, has_won),
      html("bdi", {}, name),
      goals !== null && html("b", {}, String(goals)),
    ),
  );
  const mark = html(
    "span",
    { role: "img", "aria-label": about },
    String(index + 1),
    has_ended && icon("check"),
  );
  return html(
    "li",
    { class: `table-card ${has_ended ? "done" : ""}` },
    mark,
    html("div", {}, ...rows),
  );
}

/** @param {{standings: Standing[], mine: number[]}} data */
export function standingsView({ standings, mine }) {
  const heads = ["place", "name", "wins", "goals"].map((column) =>
    html("th", { scope: "col" }, say(`page.gathering.${column}`)),
  );
  const rows = standings.map(({ member, place, name, picture, wins, goals }) => {
    const who = html("span", {}, avatar(picture), html("bdi", {}, name));
    const cells = [String(place), who, String(wins), String(goals)].map((one) =>
      html("td", {}, one),
    );
    return html("tr", { class: mine.includes(Number(member)) ? "own" : "" }, ...cells);
  });
  return html(
    "table",
    { class: "league" },
    html("caption", {}, say("page.gathering.standings")),
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows),
  );
}
