// The daily puzzle and the chapters.

import { call } from "../backend/index.js";
import { link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { today } from "../core/files.js";
import { progress } from "../core/progress.js";
import { say } from "../core/words.js";
import { stars } from "../puzzles/stars.js";
import { frame } from "./frame.js";

/** @returns {Promise<Page>} */
export async function puzzlesPage() {
  const [chapters, earned] = [await call("list_the_puzzles"), progress().stars];
  const daily = link("sun", say("page.puzzle.daily"), `#/puzzle/${today()}`, "primary large");
  if (earned[today()]) daily.append(stars(earned[today()]));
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
  const list = html("div", { class: "rulebook" }, ...sections);
  return { element: frame(say("page.puzzle.all"), about, daily, list) };
}
