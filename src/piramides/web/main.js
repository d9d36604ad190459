// Starting up, and choosing a page from the address. Routes come after the #, so a room's id
// and a seat's secret stay out of every server's log of pages.

import {
  Refusal,
  abandonCalls,
  connect,
  hasBrowserBackend,
  hasServer,
  isServerThere,
  openedFromTheCopy,
  watchHealth,
} from "./backend/index.js";
import { closeDialogs, link } from "./core/controls.js";
import { ignoreSecondTaps } from "./core/double-taps.js";
import { html } from "./core/elements.js";
import { loadLanguage, preferredLanguage } from "./core/language.js";
import { loaded, styled } from "./core/lazy.js";
import {
  OLD_NAME,
  adoptOwnerSecret,
  recall,
  recallInTab,
  remember,
  rememberInTab,
  rememberedNames,
} from "./core/memory.js";
import { clearPassingNotice, notify, reportRefusal, setNotices } from "./core/notices.js";
import { applyTheme } from "./core/preferences.js";
import { loadSetup } from "./core/setup.js";
import { say } from "./core/words.js";
import { frame } from "./screens/frame.js";
import { homePage } from "./screens/home.js";
import { roomPage } from "./screens/room.js";
import { loadTables } from "./store/tables.js";

/** @typedef {(...parts: string[]) => Page | undefined | Promise<Page | undefined>} PageMaker */

const printing = async () =>
  import((await isServerThere()) ? "./screens/print.js" : "./offline/print.js");

/** Home and a game come with the first load. @type {[RegExp, () => Promise<PageMaker>][]} */
const ROUTES = [
  [/^#\/(room|watch)\/([\w-]+)/, async () => roomPage],
  [/^#\/new(?:\/(phones|here))?$/, async () => (await import("./screens/new-game.js")).newGamePage],
  [
    /^#\/seat\/([\w-]+)\/([\w-]+)(?:\/(\d))?/,
    async () => (await import("./screens/claim.js")).claimPage,
  ],
  [
    /^#\/replay(?:\/([\w-]+))?(?:\/review)?$/,
    async () => (await styled("review", import("./screens/replay.js"))).replayPage,
  ],
  [
    /^#\/real$/,
    async () => (await styled("cards-only", import("./screens/real-pyramids.js"))).realPyramidsPage,
  ],
  [/^#\/lesson$/, async () => (await styled("lesson", import("./screens/lesson.js"))).lessonPage],
  [/^#\/tactics$/, async () => (await styled("lesson", import("./screens/lesson.js"))).tacticsPage],
  [
    /^#\/lesson\/children$/,
    async () => (await styled("lesson", import("./screens/lesson.js"))).childrensLessonPage,
  ],
  [/^#\/table\/(.*)/, async () => (await import("./screens/linked-table.js")).linkedTablePage],
  [/^#\/gather$/, async () => (await import("./gathering/new.js")).newGatheringPage],
  [
    /^#\/gathering\/(\w+)(?:\/(\w+))?/,
    async () => (await styled("gathering", import("./gathering/page.js"))).gatheringPage,
  ],
  [
    /^#\/screen\/([\w-]+)/,
    async () => (await styled("big-screen", import("./big-screen/page.js"))).bigScreenPage,
  ],
  [/^#\/puzzles$/, async () => (await import("./screens/puzzles.js")).puzzlesPage],
  [/^#\/puzzle\/([\w-]+)$/, async () => (await import("./screens/puzzle.js")).puzzlePage],
  [/^#\/friends$/, async () => (await import("./screens/friends.js")).friendsPage],
  [/^#\/rivals$/, async () => (await import("./screens/rivals.js")).rivalsPage],
  [/^#\/more$/, async () => (await import("./screens/more.js")).morePage],
  [/^#\/rules$/, async () => (await import("./screens/reference.js")).rulesPage],
  [/^#\/cards$/, async () => (await import("./screens/reference.js")).cardsPage],
  [/^#\/print$/, async () => (await styled("decks", printing())).printPage],
  [/^#\/decks$/, async () => (await styled("decks", import("./screens/decks.js"))).decksPage],
  [/^#\/deck-link\/(.*)/, async () => (await import("./screens/decks.js")).linkedDeckPage],
  [
    /^#\/deck\/(\w+)$/,
    async () => (await styled("decks", import("./screens/deck-editor.js"))).deckEditorPage,
  ],
  [/^#\/backup$/, async () => (await import("./screens/backup.js")).backupPage],
  [/^#\/keep$/, async () => (await import("./screens/keep.js")).keepPage],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Page | undefined} */
let current;
let navigations = 0;
let hashOnScreen = "";
/** By address, how far each page was scrolled when it was left. @type {Map<string, number>} */
const places = new Map();
/** @type {string | undefined} */
let trouble;

/** @returns {Promise<Page>} */
async function pageFor(/** @type {string} */ hash) {
  try {
    for (const [pattern, load] of ROUTES) {
      const parts = pattern.exec(hash);
      if (parts) return (await (await loaded(load()))(...parts.slice(1))) ?? homePage();
    }
    return homePage();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const home = html("div", { class: "row" }, link("home", say("page.home"), "#/", "primary"));
    return { element: frame(say("page.not_done"), html("p", {}, error.message), home) };
  }
}

async function navigate() {
  const number = ++navigations;
  adoptOwnerSecret();
  if (current) places.set(hashOnScreen, scrollY);
  current?.leave?.();
  current = undefined;
  abandonCalls();
  closeDialogs();
  clearPassingNotice();
  setNotices("screen", []);
  document.title = "Pirámides";
  // While the next page loads, the last one's buttons and cards must not linger.
  main.replaceChildren(frame(say("page.loading")));
  const page = await pageFor(location.hash);
  if (number !== navigations) return page.leave?.();
  [current, hashOnScreen] = [page, location.hash];
  main.replaceChildren(page.element);
  showTrouble();
  const hasComeBack = page.keepsPlace || recallInTab("wasSeen");
  rememberInTab("wasSeen", true);
  main.querySelector("h1")?.focus();
  scrollTo(0, (hasComeBack && places.get(hashOnScreen)) || 0);
}

async function redrawInNewLanguage() {
  const wasInDialog = document.activeElement?.closest("dialog");
  closeDialogs();
  clearPassingNotice();
  showTrouble();
  if (current?.refresh) current.refresh();
  else await navigate();
  const control = main.querySelector(wasInDialog ? '[data-key="menu"]' : '[data-key="language"]');
  if (control instanceof HTMLElement) control.focus();
}

/** Shows how the connection is, while it matters. A game works without live updates. */
function showTrouble() {
  const matters = trouble && trouble !== "no_live_updates";
  setNotices("connection", matters ? [{ text: say(`page.connection.${trouble}`) }] : []);
}

async function loadStore() {
  await loadTables();
  const old = rememberedNames().filter((name) => OLD_NAME.test(name));
  if (old.length) await (await import("./store/migration.js")).migrate(old);
}

history.scrollRestoration = "manual";
applyTheme();
ignoreSecondTaps();
// There are no words yet, so trouble shows the line that is written in `index.html`.
watchHealth(() => document.getElementById("connecting")?.removeAttribute("hidden"));
await connect();
await Promise.all([loadLanguage(preferredLanguage()), loadSetup(), loadStore()]);
watchHealth((worst) => {
  trouble = worst;
  showTrouble();
  if (worst === "no_live_updates") notify(say("page.connection.no_live_updates"));
});
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  reportRefusal(event.reason);
});
addEventListener("hashchange", navigate);
addEventListener("languageswitch", redrawInNewLanguage);
// A killed browser may have lost the choice, and kept the copy.
if (openedFromTheCopy) remember("keeps", true);
// Without that choice, a server's page starts Python only for a game that this browser holds.
const showPython = () => loaded(import("./offline/index.js"));
addEventListener("pythonstarts", showPython);
navigate();
if (hasBrowserBackend && (!hasServer || recall("keeps"))) showPython();
