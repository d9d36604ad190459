// Letting the browser's Back close something that fills the screen, and not leave the page.

import { recallInTab } from "./memory.js";

/** @type {(() => void) | undefined} */
let closeLayer;
/** The address of the extra entry in the tab's history, while that is the current one. */
let spareAt = "";

addEventListener("popstate", () => {
  const hasLeftTheSpare = spareAt === location.href && !recallInTab("isSpare");
  spareAt = recallInTab("isSpare") ? location.href : "";
  if (!hasLeftTheSpare) return;
  // With nothing open, this Back would seem to do nothing.
  if (closeLayer) closeLayer();
  else history.back();
});

/** @param {(() => void) | undefined} close What Back does from now on. With none, it goes back. */
export function closeOnBack(close) {
  closeLayer = close;
  if (!close) return;
  if (!recallInTab("isSpare")) history.pushState({ ...history.state, isSpare: true }, "");
  spareAt = location.href;
}
