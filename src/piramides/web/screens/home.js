// The first page.

import { callTheServer, hasBrowserBackend, hasServer } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { loaded } from "../core/lazy.js";
import { recall } from "../core/memory.js";
import { languageButton } from "../core/preferences.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { myRival, playRival } from "../rivals/games.js";
import { picture, towerShape } from "../table/shapes.js";
import { tile } from "./frame.js";
import { gatherings, waitingGames } from "./games.js";

/** @returns {Page} */
export function homePage() {
  const [play, keeping] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const leaving = new AbortController();
  const { signal } = leaving;
  const drawPlay = () => render(play, playView, myRival());
  addEventListener("stored", drawPlay, { signal });
  drawPlay();
  if (hasServer && !recall("keeps")) keeping.append(offerToKeep());
  else if (hasBrowserBackend)
    loaded(import("../offline/home.js")).then(({ showKeeping }) => showKeeping(keeping, signal));
  const title = html(
    "header",
    {},
    emblem(),
    html("h1", { tabindex: -1 }, "Pirámides"),
    html("p", {}, say("page.tagline")),
  );
  const choices = html(
    "div",
    { class: "stack" },
    gatherings(true),
    waitingGames(signal),
    play,
    tile("people", say("page.start.friends"), say("page.start.friends_about"), "#/friends"),
    html(
      "div",
      { class: "tiles" },
      link("star", say("page.puzzle.all"), "#/puzzles"),
      link("learn", say("page.lesson.open"), "#/lesson"),
      link("book", say("page.rules"), "#/rules"),
    ),
  );
  const element = html(
    "div",
    { class: "page home" },
    html("div", { class: "bar" }, languageButton(), link("menu", say("page.more"), "#/more")),
    html("div", { class: "hero" }, title, choices),
    hasServer && recall("owner") && openDoors(),
    hasBrowserBackend && keeping,
  );
  return { element, leave: () => leaving.abort() };
}

/** @param {string} rival */
function playView(rival) {
  const play = button({ ...playRival(rival), style: "primary large" });
  play.firstChild?.replaceWith(avatar(rival));
  return html("div", { class: "play" }, play, link("ladder", say("page.start.rivals"), "#/rivals"));
}

/** Rivals round a table, with three of the deck's figures on it. */
function emblem() {
  const faces = setup.levels.slice(0, 6).map((level) => avatar(level));
  const figures = [
    towerShape(["b3", "r2", "y2"], 70, 134),
    towerShape(["r3", "r1", "g1"], 230, 134),
    towerShape(["y3", "k3", "y2"], 150, 141),
  ];
  return html(
    "div",
    { class: "emblem" },
    html("div", { class: "company" }, ...faces),
    picture("0 14 300 152", ...figures),
  );
}

/** A page can be kept only where it can have a service worker. */
function offerToKeep() {
  const offer = html("a", { href: "#/keep" }, say("page.keep.offer"));
  return html("p", { class: "aside edition", hidden: !navigator.serviceWorker }, offer);
}

/** Says where the server is open, which its owner should not forget. */
function openDoors() {
  const element = html("div", { class: "stack" });
  /** @param {Network} network */
  const draw = (network) => render(element, doorsView, { network, close });
  const close = async (/** @type {"network" | "tunnel"} */ way) =>
    draw(await callTheServer(`switch_the_${way}`, { is_open: false }));
  callTheServer("describe_the_network").then(draw);
  return element;
}

/** @param {{network: Network, close: (way: "network" | "tunnel") => unknown}} data */
function doorsView({ network: { can_switch, urls, tunnel_url }, close }) {
  /** @type {(way: "network" | "tunnel", address?: string | null) => HTMLElement | false} */
  const door = (way, address) =>
    can_switch &&
    Boolean(address) &&
    html(
      "div",
      { class: "banner" },
      html("p", {}, say(`page.${way}.is_open`, { address: String(address) })),
      button({ icon: "close", label: say(`page.${way}.close`), run: () => close(way) }),
    );
  return [door("network", urls[0]), door("tunnel", tunnel_url)];
}
