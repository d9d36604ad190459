// The first page.

import { Refusal, connection, hasBrowserBackend, hasServer } from "../backend/index.js";
import { button, dialog, field, form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { JSON_FILES, chooseFile } from "../core/files.js";
import { loaded } from "../core/lazy.js";
import { preferences } from "../core/preferences.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { myRival, playRival, results } from "../rivals/games.js";
import { introduction, ladder } from "../rivals/ladder.js";
import { keptGames } from "../store/games.js";
import { drawing, picture, towerShape } from "../table/shapes.js";
import { credits } from "./frame.js";
import { gamesList } from "./games.js";

/** @returns {Page} */
export function homePage() {
  const resume = link("play", say("page.games.resume_last"), "#/");
  resume.hidden = true;
  const title = html(
    "header",
    {},
    emblem(),
    html("h1", { tabindex: -1 }, "Pirámides"),
    html("p", {}, say("page.tagline")),
  );
  const [rivals, keeping] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const leaving = new AbortController();
  const { signal } = leaving;
  // A newcomer finds the lesson without scrolling.
  const learn = link("learn", say("page.lesson.open"), "#/lesson");
  const isNew = !keptGames().length && !results().length;
  const drawRivals = () =>
    render(rivals, rivalsView, {
      results: results(),
      rival: myRival(),
      resume,
      learn: isNew && learn,
    });
  addEventListener("stored", drawRivals, { signal });
  drawRivals();
  if (hasBrowserBackend)
    loaded(import("../offline/home.js")).then(({ showKeeping }) => showKeeping(keeping, signal));
  const element = html(
    "div",
    { class: "page home" },
    html("div", { class: "bar" }, html("span"), preferences("bare")),
    html("div", { class: "hero" }, title, rivals),
    html("div", { class: "tiles" }, !isNew && learn, ...waysToPlay()),
    hasServer && networkSwitch(),
    hasBrowserBackend && keeping,
    gamesList(resume, signal),
    html("div", { class: "row more" }, ...everythingElse()),
    !hasServer && html("p", { class: "aside edition" }, say("page.offline.about")),
    credits(),
  );
  return { element, leave: () => leaving.abort() };
}

/** @param {{results: KeptResult[], rival: string, resume: HTMLElement, learn: HTMLElement | false}} data */
function rivalsView({ results, rival, resume, learn }) {
  const play = button({ ...playRival(rival), style: "primary large" });
  return [introduction(rival), play, resume, learn, ladder(results, rival)];
}

function waysToPlay() {
  return [
    link("star", say("page.puzzle.all"), "#/puzzles"),
    link("people", say("page.new.open"), "#/new"),
    link("pyramid", say("page.real.title"), "#/real"),
    hasServer && link("phone", say("page.new.phones"), "#/new/phones"),
    hasServer && button({ icon: "next", label: say("page.code.open"), run: askForCode }),
  ];
}

function everythingElse() {
  const open = () => chooseFile(JSON_FILES, openRecord);
  return [
    link("book", say("page.rules"), "#/rules"),
    link("hint", say("page.tactics.open"), "#/tactics"),
    link("cards", say("page.cards"), "#/cards"),
    link("pencil", say("page.decks.title"), "#/decks"),
    link("print", say("page.print.title"), "#/print"),
    button({ icon: "folder", label: say("page.open_record"), run: open }),
    link("download", say("page.backup.title"), "#/backup"),
  ];
}

/** @param {File} file */
async function openRecord(file) {
  if ((await file.slice(0, 100).text()).includes("piramides-backup"))
    throw new Refusal("is_a_backup", say("page.backup.is_one"));
  await (await loaded(import("./replay.js"))).openRecord(file);
}

/** Three figures, each beside the thing that it stands for. */
function emblem() {
  const pairs = {
    lighthouse: ["b3", "r2", "y2"],
    bee: ["y3", "k3", "y2"],
    strawberry: ["r3", "r1", "g1"],
  };
  const shapes = Object.entries(pairs).flatMap(([id, figure], n) => [
    drawing(`picture-${id}`, 6 + n * 144, 62, 0.58),
    towerShape(figure, 102 + n * 144, 118),
  ]);
  return picture("0 0 432 122", ...shapes);
}

function askForCode() {
  const code = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    class: "code",
    maxlength: 12,
  });
  const run = async () => {
    const { id } = await connection("server").call("find_by_code", { code: code.value });
    location.hash = `#/room/${id}`;
  };
  const join = { icon: "next", label: say("page.code.go"), run, style: "primary" };
  dialog(say("page.code.open"), form(join, field(say("page.code.label"), code)));
  code.focus();
}

function networkSwitch() {
  const [element, { call }] = [html("div", { class: "banner" }), connection("server")];
  /** @param {Network} network */
  const draw = ({ can_switch, urls }) => {
    const run = async () => draw(await call("switch_the_network", { is_open: false }));
    element.replaceChildren();
    if (!can_switch || !urls.length) return;
    const text = html("p", {}, say("page.network.is_open", { address: urls[0] }));
    element.append(text, button({ icon: "close", label: say("page.network.close"), run }));
  };
  call("describe_the_network").then(draw);
  return element;
}
