// The daily puzzle and the chapters.

import { call } from "../backend/index.js";
import { every } from "../core/clock.js";
import { link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { today } from "../core/files.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { stars } from "../puzzles/stars.js";
import { all } from "../store/tables.js";
import { frame } from "./frame.js";

const MS_BETWEEN_LOOKS_AT_THE_DATE = 1000;

/** @returns {Promise<Page>} */
export async function puzzlesPage() {
  const [chapters, element] = [await call("list_the_puzzles"), html("div")];
  const leaving = new AbortController();
  const refresh = () => {
    const earned = Object.fromEntries(all("puzzles").map(({ id, stars }) => [id, stars]));
    render(element, puzzlesView, { chapters, earned, date: today() });
  };
  every(MS_BETWEEN_LOOKS_AT_THE_DATE, refresh, leaving.signal);
  refresh();
  return { element, refresh, leave: () => leaving.abort(), keepsPlace: true };
}

/** @param {{chapters: Chapter[], earned: Record<string, number>, date: string}} data */
function puzzlesView({ chapters, earned, date }) {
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
  const sections = chapters.map(({ name, puzzles }) =>
    html(
      "section",
      {},
      html("h2", {}, say(`puzzle.${name}.title`)),
      html("p", { class: "aside" }, say(`puzzle.${name}.idea`)),
      html("div", { class: "puzzle-grid" }, ...puzzles.map(tile)),
    ),
  );
  const about = html("p", {}, say("page.puzzle.about"));
  return [
    frame(say("page.puzzle.all"), about, daily, html("div", { class: "rulebook" }, ...sections)),
  ];
}
