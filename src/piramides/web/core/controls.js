// Buttons and dialogs.

import { Refusal } from "../backend/index.js";
import { html, present } from "./elements.js";
import { icon } from "./icons.js";
import { notify, placeNotices, reportRefusal } from "./notices.js";
import { say } from "./words.js";

/**
 * Makes a button, which shows that it is busy while its work goes on, and any refusal after it.
 * It is never `disabled`, which would throw the keyboard's focus away.
 * @param {Action} action
 */
export function button({ icon: name, label, run, style = "", disabled = false }) {
  /** @type {HTMLButtonElement} */
  const element = html(
    "button",
    {
      type: "button",
      class: `button ${style}`,
      title: style.includes("bare") && label,
      "data-key": name,
      async onclick(/** @type {MouseEvent} */ { detail: taps }) {
        if (element.dataset.why && taps < 2) return notify(element.dataset.why);
        if (element.matches('[aria-busy="true"], [aria-disabled="true"]')) return;
        element.setAttribute("aria-busy", "true");
        await reportingRefusals(run).finally(() => element.removeAttribute("aria-busy"));
      },
    },
    icon(name),
    html("span", {}, label),
  );
  setDisabled(element, disabled);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Action["disabled"]} disabled
 */
export function setDisabled(element, disabled) {
  element.setAttribute("aria-disabled", String(Boolean(disabled)));
  element.dataset.why = typeof disabled === "string" ? disabled : "";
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
    reportRefusal(error);
  }
}

/**
 * A form that is sent by Enter or by its own button.
 * @param {Action} action
 * @param {Child[]} fields
 */
export function form(action, ...fields) {
  const problem = html("p", { class: "problem", role: "alert" });
  const run = async () => {
    problem.textContent = "";
    try {
      await action.run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isSilent) problem.textContent = error.message;
    }
  };
  const submit = button({ ...action, run });
  submit.type = "submit";
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  // Not on `change`, which comes as a finger lands on the button, and would move it away.
  const oninput = () => (problem.textContent = "");
  return html("form", { onsubmit, oninput, novalidate: true }, ...fields, problem, submit);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * Opens a dialog in place of any other.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  closeDialogs();
  /** @type {HTMLDialogElement} */
  const element = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => discard(element),
      onclick: (/** @type {Event} */ event) => event.target === element && closeDialogs(),
    },
    html(
      "div",
      { class: "sheet" },
      html(
        "div",
        { class: "sheet-head" },
        html("h2", {}, title),
        button({ icon: "close", label: say("page.close"), run: closeDialogs, style: "bare" }),
      ),
      ...content,
    ),
  );
  document.body.append(element);
  element.showModal();
  placeNotices();
  return element;
}

/** Redraws the open dialog, if it is a live one. */
export let refreshDialog = () => {};

/**
 * Opens a dialog that stays current: `refreshDialog` draws it again.
 * @param {(body: HTMLElement) => string} draw Renders its body, and returns its title.
 */
export function liveDialog(draw) {
  const body = html("div", { class: "sheet-body" });
  const element = dialog(draw(body), body);
  refreshDialog = () => {
    if (element.open) /** @type {Element} */ (element.querySelector("h2")).textContent = draw(body);
  };
  return element;
}

/**
 * A view of nothing but buttons.
 * @param {(Action | Nothing)[]} actions
 */
export function buttons(actions) {
  return present(actions).map(button);
}

export function closeDialogs() {
  document.querySelectorAll("dialog").forEach(discard);
}

/** @param {HTMLDialogElement} element */
function discard(element) {
  element.close();
  element.remove();
  placeNotices();
}

/**
 * Makes an action close the dialog that offers it.
 * @param {Action} action
 * @returns {Action}
 */
export function closing(action) {
  const run = () => {
    closeDialogs();
    return action.run();
  };
  return { ...action, run };
}

/** @param {HTMLElement} confirm */
export function cancelOr(confirm) {
  const cancel = button({ icon: "close", label: say("page.cancel"), run: closeDialogs });
  return html("div", { class: "row" }, cancel, confirm);
}

/**
 * Makes an action ask first, since it cannot be undone.
 * @param {Action} action
 * @param {string} warning
 * @returns {Action}
 */
export function confirmed(action, warning) {
  const confirm = () => button({ ...closing(action), style: "primary" });
  const run = () => void dialog(action.label, html("p", {}, warning), cancelOr(confirm()));
  return { ...action, run };
}

/**
 * Makes an action that asks first. Its messages are the key's `.label` and `.warning`.
 * @param {string} icon
 * @param {string} key
 * @param {() => unknown} run
 * @param {Record<string, string>} [params]
 * @returns {Action}
 */
export function confirmedAction(icon, key, run, params) {
  const label = say(`${key}.label`, params);
  return confirmed({ icon, label, run }, say(`${key}.warning`, params));
}
