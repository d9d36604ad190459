// The controls of forms. Each has a key, by which it keeps the focus when its view is redrawn.

import { html } from "./elements.js";
import { say } from "./words.js";

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} change
 */
export function checkbox(key, label, checked, change) {
  const onchange = () => change(box.checked);
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", checked, "data-key": key, onchange });
  return html("label", { class: "choice" }, box, label);
}

/**
 * @template T
 * @param {string} key
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => void} change
 * @param {(value: T) => string} labelOf
 */
export function select(key, values, chosen, change, labelOf = String) {
  const options = values.map((value) =>
    html("option", { value: String(value), selected: value === chosen }, labelOf(value)),
  );
  const onchange = () => change(values[list.selectedIndex]);
  /** @type {HTMLSelectElement} */
  const list = html("select", { "data-key": key, onchange }, ...options);
  return list;
}

/**
 * A section that opens.
 * @param {string} key
 * @param {string} summary
 * @param {Child[]} content
 */
export function section(key, summary, ...content) {
  return html("details", { "data-key": key }, html("summary", {}, summary), ...content);
}

/**
 * @param {number} seat
 * @param {string} value
 * @param {(name: string) => void} change
 */
export function playerName(seat, value, change) {
  /** @type {HTMLInputElement} */
  const input = html("input", {
    value,
    maxlength: 40,
    autocomplete: "off",
    placeholder: say("name.numbered", { number: seat + 1 }),
    "aria-label": say("page.new.name_of", { number: seat + 1 }),
    "data-key": `name-${seat}`,
    oninput: () => change(input.value),
  });
  return input;
}
