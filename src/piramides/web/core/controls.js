// Buttons and dialogs.

import { Refusal } from "../backend/index.js";
import { html } from "./elements.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

/**
 * A button ignores a second tap while its work goes on, and shows the server's refusal if any.
 * It is never `disabled`, which would throw the keyboard's focus away.
 * @param {Action} action
 */
export function button({ icon: name, label, run, style = "", disabled = false }) {
  let isBusy = false;
  const element = html(
    "button",
    {
      type: "button",
      class: `button ${style}`,
      title: style.includes("bare") && label,
      "data-key": name,
      "aria-disabled": disabled && "true",
      async onclick() {
        if (isBusy || element.getAttribute("aria-disabled") === "true") return;
        isBusy = true;
        await reportingRefusals(run).finally(() => (isBusy = false));
      },
    },
    icon(name),
    html("span", {}, label),
  );
  return element;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} href
 */
export function link(name, label, href, style = "") {
  const title = style.includes("bare") && label;
  return html("a", { class: `button ${style}`, href, title }, icon(name), html("span", {}, label));
}

/** @param {() => unknown} work */
export async function reportingRefusals(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dialog(say("page.not_done"), html("p", { class: "lines" }, error.message));
  }
}

/**
 * A form that is sent by Enter or by its own button.
 * @param {Action} action
 * @param {Child[]} fields
 */
export function form(action, ...fields) {
  const problem = html("p", { class: "problem lines", role: "alert" });
  const run = async () => {
    problem.textContent = "";
    try {
      await action.run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
    }
  };
  const submit = button({ ...action, run });
  submit.type = "submit";
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  return html("form", { onsubmit, novalidate: true }, ...fields, problem, submit);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * Opens at once, and leaves the page when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = () => element.close();
  /** @type {HTMLDialogElement} */
  const element = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => element.remove(),
      onclick: (/** @type {Event} */ event) => event.target === element && close(),
    },
    html(
      "div",
      { class: "sheet" },
      html(
        "div",
        { class: "sheet-head" },
        html("h2", {}, title),
        button({ icon: "close", label: say("page.close"), run: close, style: "bare" }),
      ),
      ...content,
    ),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) {
    open.close();
    open.remove();
  }
}

/**
 * Asks before an action that cannot be undone.
 * @param {Action} action
 * @param {string} warning
 */
export function confirmed(action, warning) {
  const run = () => {
    closeDialogs();
    return action.run();
  };
  const cancel = button({ icon: "close", label: say("page.cancel"), run: closeDialogs });
  const choices = html(
    "div",
    { class: "row" },
    cancel,
    button({ ...action, run, style: "primary" }),
  );
  dialog(action.label, html("p", {}, warning), choices);
}
