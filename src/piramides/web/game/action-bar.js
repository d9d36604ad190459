// The row of buttons under the table.

import { buttons, setDisabled } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";

/** Keeps each button while its action stays, since rebuilding one would interrupt a tap on it. */
export class ActionBar {
  element = html("div", { class: "actions" });

  /** @param {Action[]} actions Each has a different icon. */
  show(actions) {
    const fixed = actions.map(({ icon, style, run }) => ({ icon, style, run, label: "" }));
    render(this.element, buttons, fixed);
    for (const { icon, label, disabled } of actions) {
      const element = /** @type {HTMLElement} */ (
        this.element.querySelector(`[data-key="${icon}"]`)
      );
      setDisabled(element, disabled);
      /** @type {Element} */ (element.querySelector("span")).textContent = label;
    }
  }
}
