// The time left of a turn. It follows the backend's clock, whatever this device's says.

import { announce } from "../core/announcer.js";
import { elapsed, every } from "../core/clock.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { render } from "../core/render.js";
import { sound } from "../core/sounds.js";
import { duration, say } from "../core/words.js";
import { isMyTurn } from "./selectors.js";

/** @import { RoomSession } from "./session.js" */

const TICK_MS = 250;
const MS_BETWEEN_SETTINGS = 5 * 60_000;
/** A slower answer leaves the time too uncertain, so it is asked for again. */
const SLOW_ANSWER_MS = 1500;
const SHARE_THAT_IS_SHORT = 0.2;
const HOUR = 3600;

export class Countdown {
  element = html("span", { class: "countdown", role: "timer" });
  /** @type {State | undefined} */
  #state;
  /** The backend's time when the page opened, in seconds. @type {number | undefined} */
  #origin;
  #setAgainAt = 0;
  /** The deadline of which the player has been warned. @type {number | null} */
  #warnedOf = null;
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {State} state */
  show(state) {
    if (!state.options.turn_seconds) return;
    if (!this.#state) {
      const { signal } = this.#session;
      every(TICK_MS, () => this.#draw(), signal);
      // The page's own timer may stand still while the device sleeps.
      document.addEventListener("visibilitychange", () => (this.#setAgainAt = 0), { signal });
    }
    this.#state = state;
    this.#draw();
  }

  async #set() {
    this.#setAgainAt = Infinity;
    const askedAt = elapsed();
    const time = await this.#session.client.connection.call("get_the_time").catch(() => undefined);
    const answeredAt = elapsed();
    if (time) this.#origin = time - (askedAt + answeredAt) / 2000;
    const isSure = time && answeredAt - askedAt < SLOW_ANSWER_MS;
    this.#setAgainAt = answeredAt + (isSure ? MS_BETWEEN_SETTINGS : 4 * SLOW_ANSWER_MS);
  }

  #draw() {
    const state = /** @type {State} */ (this.#state);
    const { deadline, options } = state;
    if (deadline && elapsed() >= this.#setAgainAt) this.#set();
    if (!deadline || this.#origin === undefined) return render(this.element, timeView, "");
    const whole = Number(options.turn_seconds);
    const left = Math.min(
      whole,
      Math.max(0, Math.ceil(deadline - this.#origin - elapsed() / 1000)),
    );
    const isShort = left <= whole * SHARE_THAT_IS_SHORT;
    const inWords = say("page.clock.left", { time: duration(left) });
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    render(this.element, timeView, left < 3 * HOUR ? digits : duration(left));
    this.element.setAttribute("aria-label", inWords);
    this.element.classList.toggle("short", isShort);
    if (!isShort || !isMyTurn(state) || this.#warnedOf === deadline) return;
    this.#warnedOf = deadline;
    announce(inWords);
    sound("ask");
  }
}

/** @param {string} time */
function timeView(time) {
  return [icon("history"), time];
}
