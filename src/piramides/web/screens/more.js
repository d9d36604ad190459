// All that Home leaves out, and the list of games.

import { Refusal } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { JSON_FILES, chooseFile } from "../core/files.js";
import { loaded } from "../core/lazy.js";
import { say } from "../core/words.js";
import { credits, frame } from "./frame.js";
import { allGames, gatherings } from "./games.js";

/** @returns {Page} */
export function morePage() {
  const leaving = new AbortController();
  const open = () => chooseFile(JSON_FILES, openRecord);
  const places = html(
    "div",
    { class: "tiles" },
    link("people", say("page.new.open"), "#/new"),
    link("hint", say("page.tactics.open"), "#/tactics"),
    link("learn", say("page.lesson.children.open"), "#/lesson/children"),
    link("cards", say("page.cards"), "#/cards"),
    link("pencil", say("page.decks.title"), "#/decks"),
    link("print", say("page.print.title"), "#/print"),
    button({ icon: "folder", label: say("page.open_record"), run: open }),
    link("download", say("page.backup.title"), "#/backup"),
  );
  const element = frame(
    say("page.more"),
    places,
    gatherings(false),
    allGames(leaving.signal),
    credits(),
  );
  return { element, leave: () => leaving.abort() };
}

/** @param {File} file */
async function openRecord(file) {
  if ((await file.slice(0, 100).text()).includes("piramides-backup"))
    throw new Refusal("is_a_backup", say("page.backup.is_one"));
  await (await loaded(import("./replay.js"))).openRecord(file);
}
