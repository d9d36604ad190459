// The row of buttons under the table.

import { button, setDisabled } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";

/** Keeps each button while its action stays, since rebuilding one would interrupt a tap on it. */
export class ActionBar {
  element = html("div", { class: "actions" });
  /** @type {Map<string, Action>} */
  #actionByIcon = new Map();

  /** @param {Action[]} actions Each has a different icon. */
  show(actions) {
    this.#actionByIcon = new Map(actions.map((action) => [action.icon, action]));
    renderOnChange(
      this.element,
      actions.map(({ icon, style }) => [icon, style]),
      () => actions.map((one) => button({ ...one, run: () => this.#run(one.icon) })),
    );
    for (const { icon, label, disabled } of actions) {
      const element = /** @type {HTMLElement} */ (
        this.element.querySelector(`[data-key="${icon}"]`)
      );
      setDisabled(element, disabled);
      /** @type {Element} */ (element.querySelector("span")).textContent = label;
    }
  }

  /** @param {string} icon */
  #run(icon) {
    return this.#actionByIcon.get(icon)?.run();
  }
}
