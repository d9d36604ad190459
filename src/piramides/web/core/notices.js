// The one place for notices. It lies over the page, so a notice moves nothing, and it never
// covers the line that says whose turn it is.

import { Refusal } from "../backend/index.js";
import { announce } from "./announcer.js";
import { after } from "./clock.js";
import { html } from "./elements.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {Element} [picture] Shown before the text.
 * @property {HTMLElement} [beside] A small button after the text.
 * @property {HTMLElement[]} [buttons]
 * @property {() => void} [dismiss] Removes it at its source. Without this it cannot be closed.
 * @property {boolean} [expires] Whether it is dismissed once there has been time to read it.
 */

const MS_TO_NOTICE = 3500;
const MS_PER_LETTER = 60;

const element = html("section", { id: "notices", hidden: true });
/** @type {Map<string, Notice[]>} */
const bySource = new Map();
/** Each that is on screen, by its text. @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Replaces one source's notices.
 * @param {"connection" | "backend" | "screen" | "tunnel" | "passing"} source
 * @param {Notice[]} notices
 */
export function setNotices(source, notices) {
  bySource.set(source, notices);
  for (const [text, row] of shown) {
    if (noticeWith(text)) continue;
    row.remove();
    shown.delete(text);
  }
  for (const notice of notices.filter(({ text }) => !shown.has(text))) {
    shown.set(notice.text, element.appendChild(noticeRow(notice)));
    element.setAttribute("aria-label", say("page.notices"));
    announce(notice.text);
  }
  element.hidden = !shown.size;
  placeNotices();
}

/** @param {string} text Shown for a few seconds, in place of the last such one. */
export function notify(text) {
  clearPassingNotice();
  setNotices("passing", [{ text, dismiss: clearPassingNotice, expires: true }]);
}

export function clearPassingNotice() {
  setNotices("passing", []);
}

/** @param {unknown} error A refusal becomes a notice, and anything else is thrown again. */
export function reportRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  if (!error.isSilent) notify(error.message);
}

/** Keeps the notices within reach: nothing outside a modal dialog can be seen well or tapped. */
export function placeNotices() {
  const home =
    document.querySelector("dialog[open]") ??
    document.querySelector(".notice-spot") ??
    document.body;
  if (element.parentNode !== home) home.append(element);
}

/** @param {string} text */
function noticeWith(text) {
  return [...bySource.values()].flat().find((notice) => notice.text === text);
}

/** @param {Notice} notice */
function noticeRow({ text, picture, beside, buttons, dismiss, expires }) {
  const close = () => noticeWith(text)?.dismiss?.();
  const closer = { class: "button bare", type: "button", "aria-label": say("page.close") };
  const row = html(
    "div",
    { class: `message ${expires ? "passing" : ""}` },
    picture,
    html("p", {}, text),
    beside,
    dismiss && html("button", { ...closer, onclick: close }, icon("close")),
    buttons && html("div", { class: "row" }, ...buttons),
  );
  // Time spent in another app does not count as time to read.
  const expireLater = () =>
    after(MS_TO_NOTICE + MS_PER_LETTER * text.length, () => {
      if (shown.get(text) !== row) return;
      if (document.hidden)
        document.addEventListener("visibilitychange", expireLater, { once: true });
      else close();
    });
  if (expires) expireLater();
  return row;
}
