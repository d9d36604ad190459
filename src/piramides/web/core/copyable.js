// A line of text with a button that copies it.

import { announce } from "./announcer.js";
import { button, field } from "./controls.js";
import { html } from "./elements.js";
import { say } from "./words.js";

/**
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  /** @type {HTMLInputElement} */
  const input = html("input", { readonly: true, value: text, onfocus: () => input.select() });
  const run = async () => {
    input.select();
    // Over plain HTTP there is no clipboard API, but the old command still works.
    const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    const result = say(copied ? "page.invite.copied" : "page.invite.copy_by_hand");
    /** @type {Element} */ (copy.lastChild).textContent = result;
    announce(result);
  };
  const copy = button({ icon: "copy", label: say("page.invite.copy"), run });
  return html("div", { class: "inline" }, field(label, input), copy);
}
