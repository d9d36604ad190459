// Starting up, and choosing a page from the address. Routes come after the #, so a room's id
// and a seat's secret stay out of every server's log of pages.

import { Refusal } from "./backend/index.js";
import { closeDialogs, link } from "./core/controls.js";
import { html } from "./core/elements.js";
import { loadLanguage, preferredLanguage } from "./core/language.js";
import { applyTheme } from "./core/preferences.js";
import { loadSetup } from "./core/setup.js";
import { say } from "./core/words.js";
import { claimPage } from "./screens/claim.js";
import { frame } from "./screens/frame.js";
import { homePage } from "./screens/home.js";
import { lessonPage } from "./screens/lesson.js";
import { newGamePage } from "./screens/new-game.js";
import { printPage } from "./screens/print.js";
import { cardsPage, rulesPage } from "./screens/reference.js";
import { replayPage } from "./screens/replay.js";
import { roomPage } from "./screens/room.js";

/** @type {[RegExp, (...parts: string[]) => Page | Promise<Page | undefined>][]} */
const ROUTES = [
  [/^#\/new(?:\/(phones))?$/, newGamePage],
  [/^#\/(?:room|watch)\/([\w-]+)/, roomPage],
  [/^#\/seat\/([\w-]+)\/([\w-]+)/, claimPage],
  [/^#\/replay(?:\/([\w-]+)(\/review)?)?$/, replayPage],
  [/^#\/lesson$/, lessonPage],
  [/^#\/rules$/, rulesPage],
  [/^#\/cards$/, cardsPage],
  [/^#\/print$/, printPage],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Page | undefined} */
let current;
let navigations = 0;

/** @returns {Promise<Page>} */
async function pageFor(/** @type {string} */ hash) {
  try {
    for (const [pattern, build] of ROUTES) {
      const parts = pattern.exec(hash);
      if (parts) return (await build(...parts.slice(1))) ?? homePage();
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
  current?.leave?.();
  closeDialogs();
  document.title = "Pirámides";
  const page = await pageFor(location.hash);
  if (number !== navigations) return page.leave?.();
  current = page;
  main.replaceChildren(page.element);
  scrollTo(0, 0);
  main.querySelector("h1")?.focus();
}

async function redrawInNewLanguage() {
  const wasInDialog = document.activeElement?.closest("dialog");
  closeDialogs();
  if (current?.refresh) current.refresh();
  else await navigate();
  const control = main.querySelector(wasInDialog ? '[data-key="menu"]' : '[data-key="language"]');
  if (control instanceof HTMLElement) control.focus();
}

applyTheme();
await Promise.all([loadLanguage(preferredLanguage()), loadSetup()]);
addEventListener("hashchange", navigate);
addEventListener("languageswitch", redrawInNewLanguage);
await navigate();
