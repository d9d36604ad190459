// The second half of a double tap must not press whatever the first half put under the finger.

import { now } from "./clock.js";

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 16;

/** @type {{time: number, x: number, y: number, control: Element | null} | undefined} */
let last;

export function ignoreSecondTaps() {
  addEventListener("click", check, { capture: true });
}

/** @param {MouseEvent} event */
function check(event) {
  // A click with no count comes from the keyboard or from a script.
  if (!event.detail || !(event.target instanceof Element)) return;
  const control = event.target.closest("button, a, dialog");
  const tap = { time: now(), x: event.clientX, y: event.clientY, control };
  const isSecondHalf =
    last &&
    tap.time - last.time < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT_PX;
  // On the table, the towers may shift between two taps that are both meant.
  const isOnTheTable = [last?.control, control].every((one) => one?.matches(".cell"));
  if (isSecondHalf && last?.control && control !== last.control && !isOnTheTable) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = tap;
  }
}
