// Starts Python in the browser, and shows how that goes.

import { askForACollection } from "../backend/browser/garbage.js";
import { tryAgain, watchRuntime } from "../backend/browser/runtime.js";
import { prefer } from "../backend/index.js";
import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { setNotices } from "../core/notices.js";
import { say } from "../core/words.js";
import { completeTheCopy } from "./keeping.js";
import { allowUpdates } from "./updates.js";

const label = html("span");
const bar = html("progress", { "aria-labelledby": "starting" });
const progress = html("aside", { id: "starting", "aria-labelledby": "starting" }, label, bar);
/** @type {RuntimeStatus} */
let status = { phase: "loading", share: 0 };

watchRuntime((now) => {
  if (now.phase === "ready" && status.phase !== "ready") completeTheCopy();
  if (now.phase === "failed") {
    prefer("server");
    allowUpdates(); // A new version may mend it.
  }
  status = now;
  draw();
});
addEventListener("languageswitch", draw);
addEventListener("hashchange", ({ oldURL }) => oldURL.includes("#/room/") && askForACollection());

export const isPythonReady = () => status.phase === "ready";

function draw() {
  if (status.phase === "loading") {
    const percent = Math.round(100 * status.share);
    const isStarting = status.share === 1;
    label.textContent = say(`page.offline.${isStarting ? "starting" : "loading"}`, { percent });
    if (isStarting) bar.removeAttribute("value");
    else bar.value = status.share;
    if (!progress.isConnected) document.body.append(progress);
    return;
  }
  progress.remove();
  if (status.phase === "ready") {
    return setNotices("backend", status.storage ? [{ text: say(`error.${status.storage}`) }] : []);
  }
  const retry = button({ icon: "rematch", label: say("page.try_again"), run: tryAgain });
  const buttons = status.why === "too_old" ? undefined : [retry];
  setNotices("backend", [{ text: say(`error.runtime_${status.why}`), buttons }]);
}
