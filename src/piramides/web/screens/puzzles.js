// The daily puzzle, those from the player's own games, and the chapters.

import { call } from "../backend/index.js";
import { every } from "../core/clock.js";
import { link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { today } from "../core/files.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { ownPuzzles } from "../puzzles/own.js";
import { stars } from "../puzzles/stars.js";
import { all } from "../store/tables.js";
import { frame } from "./frame.js";

const MS_BETWEEN_LOOKS_AT_THE_DATE = 1000;
const MOST_OWN_LISTED = 8;

/** @returns {Promise<Page>} */
export async function puzzlesPage() {
  const [chapters, element] = [await call("list_the_puzzles"), html("div")];
  const leaving = new AbortController();
  const refresh = () => {
    const earned = Object.fromEntries(all("puzzles").map(({ id, stars }) => [id, stars]));
    const { due, coming } = ownPuzzles();
    const own = due.slice(0, MOST_OWN_LISTED).map(({ id }) => id);
    render(element, puzzlesView, { chapters, own, coming, earned, date: today() });
  };
  every(MS_BETWEEN_LOOKS_AT_THE_DATE, refresh, leaving.signal);
  refresh();
  return { element, refresh, leave: () => leaving.abort(), keepsPlace: true };
}

/**
 * @param {object} data
 * @param {Chapter[]} data.chapters
 * @param {string[]} data.own
 * @param {number} data.coming How many of the player's own are not yet due.
 * @param {Record<string, number>} data.earned
 * @param {string} data.date
 */
function puzzlesView({ chapters, own, coming, earned, date }) {
  const daily = link("sun", say("page.puzzle.daily"), `#/puzzle/${date}`, "primary large");
  if (earned[date]) daily.append(stars(earned[date]));
  /** @param {string} id @param {number} index */
  const tile = (id, index) =>
    html(
      "a",
      { class: "button", href: `#/puzzle/${id}` },
      String(index + 1),
      stars(earned[id] ?? 0),
    );
  const groups = own.length ? [{ name: "own", puzzles: own }, ...chapters] : chapters;
  const sections = groups.map(({ name, puzzles }) =>
    html(
      "section",
      {},
      html("h2", {}, say(`puzzle.${name}.title`)),
      html("p", { class: "aside" }, say(`puzzle.${name}.idea`)),
      html("div", { class: "puzzle-grid" }, ...puzzles.map(tile)),
    ),
  );
  const about = html("p", {}, say("page.puzzle.about"));
  const soon =
    coming > 0 && html("p", { class: "aside" }, say("page.puzzle.coming", { count: coming }));
  return frame(
    say("page.puzzle.all"),
    about,
    daily,
    soon,
    html("div", { class: "rulebook" }, ...sections),
  );
}
