// Holding a finger on something: a gesture that is hard to make by accident.

import { after } from "../core/clock.js";

const HOLD_MS = 800;
const SLIP_PX = 24;

/**
 * While it is held, the element has the class `held-down`. A hold is not also a click.
 * @param {HTMLElement} element
 * @param {() => void} run
 */
export function onHold(element, run) {
  let cancelTimer = () => {};
  let start = { x: 0, y: 0 };
  const cancel = () => {
    cancelTimer();
    element.classList.remove("held-down");
  };
  element.addEventListener("pointerdown", ({ x, y, button, isPrimary }) => {
    cancel();
    if (button || !isPrimary) return;
    start = { x, y };
    element.classList.add("held-down");
    cancelTimer = after(HOLD_MS, () => {
      cancel();
      if (!element.isConnected) return;
      ignoreTheNextClick();
      run();
    });
  });
  element.addEventListener("pointermove", ({ x, y }) => {
    if (Math.hypot(x - start.x, y - start.y) > SLIP_PX) cancel();
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(type, cancel);
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** The finger may lift over whatever has taken the element's place. */
function ignoreTheNextClick() {
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  const swallow = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    done.abort();
  };
  addEventListener("click", swallow, options);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => done.abort(), options);
}
