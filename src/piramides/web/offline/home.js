// What Home says of the copy on the device: whether it works with no connection, and how to keep it.

import { hasServer } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { all } from "../store/tables.js";
import { keeping } from "./keeping.js";

/**
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 */
export function showKeeping(container, signal) {
  const draw = () => {
    const hasSomethingToLose = [all("results"), all("puzzles"), all("decks")].flat().length > 0;
    const isAnApp = matchMedia("(display-mode: standalone)").matches;
    const suggests = hasSomethingToLose && !isAnApp && !recall("knows-home-screen");
    const dismiss = () => {
      remember("knows-home-screen", true);
      draw();
    };
    render(container, keepingView, { keeping, dismiss: suggests && dismiss });
  };
  for (const type of ["kept", "stored"]) addEventListener(type, draw, { signal });
  draw();
}

/** @param {{keeping: string, dismiss: false | (() => void)}} data */
function keepingView({ keeping, dismiss }) {
  const status = say(`page.offline.status.${keeping}`);
  return [
    dismiss &&
      html(
        "div",
        { class: "banner" },
        html("p", {}, say("page.offline.home_screen")),
        html(
          "div",
          { class: "row" },
          link("phone", say("page.offline.how"), "#/backup"),
          button({ icon: "close", label: say("page.close"), run: dismiss, style: "bare" }),
        ),
      ),
    html(
      "p",
      { class: "aside edition" },
      hasServer ? html("a", { href: "#/keep" }, status) : status,
    ),
  ];
}
