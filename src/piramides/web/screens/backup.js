// Saving everything to a file, and restoring it.

import { hasBackend, hasBrowserBackend, hasServer } from "../backend/index.js";
import { buttons } from "../core/controls.js";
import { html } from "../core/elements.js";
import { JSON_FILES, chooseFile, download, today } from "../core/files.js";
import { clearPassingNotice, notify } from "../core/notices.js";
import { applyTheme } from "../core/preferences.js";
import { render } from "../core/render.js";
import { listed, say } from "../core/words.js";
import { backupFile, restore } from "../store/backup.js";
import { keptGame } from "../store/games.js";
import { frame } from "./frame.js";

/** @typedef {MergeReport & {unreadable: number, preferences: number, elsewhere: number}} Restored */

/** @returns {Promise<Page>} */
export async function backupPage() {
  const [element, result] = [html("div"), html("div", { class: "restored", role: "status" })];
  const isSafe = Boolean(await navigator.storage?.persisted?.().catch(() => false));
  /** @type {Restored | undefined} */
  let restored;
  const save = async () => download(await backupFile(), `piramides-backup-${today()}.json`);
  const load = async (/** @type {File} */ file) => {
    const bar = html("progress", { "aria-label": say("page.backup.restoring") });
    restored = undefined;
    clearPassingNotice();
    render(result, progressView, bar);
    try {
      const report = await restore(file, (share) => (bar.value = share));
      const isElsewhere = (room = "") => !hasBackend(keptGame(room)?.backend ?? "browser");
      const games = [...report.addedGames, ...report.doubledGames];
      restored = { ...report, elsewhere: games.filter(isElsewhere).length };
      applyTheme();
      if (!element.isConnected) notify([outcomeOf(restored), ...linesOf(restored)].join(" "));
    } finally {
      refresh();
    }
  };
  const refresh = () => {
    render(element, backupView, {
      result,
      isSafe,
      save,
      choose: () => chooseFile(JSON_FILES, load),
    });
    render(result, restoredView, restored);
  };
  refresh();
  return { element, refresh };
}

/** @param {{result: HTMLElement, isSafe: boolean, save: () => unknown, choose: () => void}} data */
function backupView({ result, isSafe, save, choose }) {
  const paragraph = (/** @type {string} */ key) => html("p", {}, say(`page.backup.${key}`));
  const actions = buttons([
    { icon: "download", label: say("page.backup.save"), run: save, style: "primary" },
    { icon: "folder", label: say("page.backup.restore"), run: choose },
  ]);
  return frame(
    say("page.backup.title"),
    paragraph(!hasServer ? "about_offline" : hasBrowserBackend ? "about_both" : "about_installed"),
    html("div", { class: "columns tight" }, ...actions),
    result,
    !isSafe && paragraph("may_be_erased"),
    hasBrowserBackend && paragraph("home_screen"),
  );
}

/** @param {HTMLElement} bar */
function progressView(bar) {
  return [html("p", {}, say("page.backup.restoring")), bar];
}

/** @param {Restored} restored */
function restoredView(restored) {
  const lines = html("ul", {}, ...linesOf(restored).map((line) => html("li", {}, line)));
  return html("div", { class: "ruling" }, html("b", {}, outcomeOf(restored)), lines);
}

/** @param {Restored} restored */
function outcomeOf(restored) {
  if (restored.unreadable) return say("page.backup.in_part");
  return say(`page.backup.${linesOf(restored).length ? "restored" : "nothing_new"}`);
}

/** @param {Restored} restored */
function linesOf(restored) {
  /** @type {(key: string, what: number | string[]) => string[]} */
  const line = (key, what) => {
    const [count, names] = typeof what === "number" ? [what, []] : [what.length, what];
    const params = { count, names: listed(names.map((name) => `“${name}”`)) };
    return count > 0 ? [say(`page.backup.report.${key}`, params)] : [];
  };
  return [
    line("games", restored.addedGames),
    line("longer_games", restored.longerGames),
    line("doubled_games", restored.doubledGames),
    line(hasBrowserBackend ? "on_a_server" : "in_a_browser", restored.elsewhere),
    line("decks", restored.addedDecks),
    line("doubled_decks", restored.doubledDecks),
    line("results", restored.results),
    line("puzzles", restored.puzzles),
    line("preferences", restored.preferences),
    line("unreadable", restored.unreadable),
  ].flat();
}
