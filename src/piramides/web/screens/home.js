// The first page.

import { call, capabilities } from "../backend/index.js";
import { button, dialog, field, form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { chooseFile } from "../core/files.js";
import { knownRooms } from "../core/memory.js";
import { preferences } from "../core/preferences.js";
import { language, say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { startQuickGame } from "../room/client.js";
import { drawing, picture, towerShape } from "../table/shapes.js";
import { credits } from "./frame.js";
import { openRecord } from "./replay.js";

const GAMES_AT_A_TIME = 8;

/** @returns {Page} */
export function homePage() {
  const resume = link("play", say("page.games.resume_last"), "#/");
  resume.hidden = true;
  const element = html(
    "div",
    { class: "page home" },
    html("div", { class: "bar" }, html("span"), preferences("bare")),
    html(
      "div",
      { class: "hero" },
      html(
        "div",
        {},
        emblem(),
        html("h1", { tabindex: -1 }, "Pirámides"),
        html("p", {}, say("page.tagline")),
      ),
      html(
        "div",
        { class: "stack" },
        button({
          icon: "play",
          label: say("page.quick_game"),
          run: startQuickGame,
          style: "primary large",
        }),
        resume,
        link("learn", say("page.lesson.open"), "#/lesson"),
        link("people", say("page.new.open"), "#/new"),
        capabilities.otherDevices && link("phone", say("page.new.phones"), "#/new/phones"),
        capabilities.otherDevices &&
          button({ icon: "next", label: say("page.code.open"), run: askForCode }),
      ),
    ),
    capabilities.otherDevices && networkSwitch(),
    games(resume),
    html(
      "div",
      { class: "row more" },
      link("book", say("page.rules"), "#/rules"),
      link("cards", say("page.cards"), "#/cards"),
      capabilities.printing && link("print", say("page.print.title"), "#/print"),
      button({
        icon: "folder",
        label: say("page.open_record"),
        run: () => chooseFile(".json", openRecord),
      }),
    ),
    credits(),
  );
  return { element };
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
    const { id } = await call("find_by_code", { code: code.value });
    location.hash = `#/room/${id}`;
  };
  const join = { icon: "next", label: say("page.code.go"), run, style: "primary" };
  dialog(say("page.code.open"), form(join, field(say("page.code.label"), code)));
  code.focus();
}

function networkSwitch() {
  const element = html("div", { class: "banner" });
  /** @param {Network} network */
  const draw = ({ can_switch, urls }) => {
    const run = async () => draw(await call("close_to_phones"));
    element.replaceChildren();
    if (!can_switch || !urls.length) return;
    const text = html("p", {}, say("page.network.is_open", { address: urls[0] }));
    element.append(text, button({ icon: "close", label: say("page.network.close"), run }));
  };
  call("describe_the_network").then(draw, () => {});
  return element;
}

/**
 * This browser's games, to resume or to state back on.
 * @param {HTMLAnchorElement} resume Made to lead to the latest one in play.
 */
function games(resume) {
  const unlisted = knownRooms();
  const list = html("ul", { class: "list" });
  const showMore = async () => {
    const rooms = unlisted.slice(0, GAMES_AT_A_TIME);
    const summaries = await call("summarise_rooms", { ids: rooms.map((room) => room.id) });
    unlisted.splice(0, rooms.length);
    for (const { id, status, seats, goals } of summaries) {
      const narrator = new Narrator(seats, []);
      const names = seats.flatMap((seat, n) =>
        seat.kind === "open" ? [] : [`${narrator.name(n)} (${goals[n]})`],
      );
      const when = new Date(rooms.find((room) => room.id === id)?.at ?? 0);
      const date = when.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
      const about = html("span", {}, html("b", {}, names.join(" · ")), html("small", {}, date));
      const isOpen = status === "playing" || status === "waiting";
      const open = link(isOpen ? "play" : "eye", say(`page.games.${status}`), `#/room/${id}`);
      list.append(html("li", {}, about, open));
      if (isOpen && resume.hidden) Object.assign(resume, { hidden: false, href: open.href });
    }
    more.hidden = !unlisted.length;
    element.hidden = !list.childElementCount && more.hidden;
  };
  const more = button({ icon: "plus", label: say("page.games.more"), run: showMore });
  const element = html(
    "section",
    { hidden: true, class: "games" },
    html("h2", {}, say("page.games.title")),
    list,
    more,
  );
  if (unlisted.length) showMore().catch(() => (element.hidden = false));
  return element;
}
