// Saving everything to a file, and restoring it.

import { capabilities } from "../backend/index.js";
import { backupFile, restore } from "../core/backup.js";
import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { chooseFile, download, today } from "../core/files.js";
import { clearPassingNotice } from "../core/notices.js";
import { applyTheme } from "../core/preferences.js";
import { say } from "../core/words.js";
import { frame } from "./frame.js";

/** @returns {Promise<Page>} */
export async function backupPage() {
  const result = html("p", { class: "ruling", role: "status", hidden: true });
  const save = async () => download(await backupFile(), `piramides-backup-${today()}.json`);
  const load = async (/** @type {File} */ file) => {
    result.hidden = true;
    clearPassingNotice();
    const { count, differing } = await restore(file);
    const sentences = [
      say("page.backup.restored"),
      count &&
        say(`page.backup.${capabilities.isInBrowser ? "games" : "games_left_out"}`, { count }),
      differing && say("page.backup.differing", { count: differing }),
    ];
    result.textContent = sentences.filter(Boolean).join(" ");
    result.hidden = false;
    applyTheme();
  };
  const isSafe = await navigator.storage?.persisted?.().catch(() => false);
  const paragraph = (/** @type {string} */ key) => html("p", {}, say(`page.backup.${key}`));
  const element = frame(
    say("page.backup.title"),
    paragraph(capabilities.isInBrowser ? "about_offline" : "about_installed"),
    html(
      "div",
      { class: "columns tight" },
      button({ icon: "download", label: say("page.backup.save"), run: save, style: "primary" }),
      button({
        icon: "folder",
        label: say("page.backup.restore"),
        run: () => chooseFile(".json", load),
      }),
    ),
    result,
    !isSafe && paragraph("may_be_erased"),
    capabilities.isInBrowser && paragraph("home_screen"),
  );
  return { element };
}
