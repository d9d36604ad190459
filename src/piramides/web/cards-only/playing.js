// A room whose pyramids are real. It shows the scoreboard or, while its owner asks, one hand.

import { announce, forgetAnnouncements } from "../core/announcer.js";
import { confirmed, dialog } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { clearPassingNotice, notify, placeNotices } from "../core/notices.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { cardGrid } from "../game/cards.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { menuExtras } from "../room/actions.js";
import { handScreen } from "./hand.js";
import { scoreboard } from "./scoreboard.js";
import { CONTROLS } from "./set-up.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "../room/session.js" */

/** A shared phone that is put down face up must not go on showing a hand. */
const LOOK_MS = 20_000;
/** After this long, whoever asked for a hand may have passed the phone on. */
const LATE_MS = 2000;

export class CardsPlaying {
  element = html("div", { class: "cards-only" });
  /** The state of the seat whose hand is on screen. @type {State | null} */
  #own = null;
  /** Gives up the request for a hand. */
  #asking = new AbortController();
  /** A seat's state that came late, and opens at its owner's next tap. @type {State | null} */
  #late = null;
  #isMoving = false;
  #timer = 0;
  /** @type {{state: State, narrator: Narrator} | undefined} */
  #shown;
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
    const { signal } = session;
    const putDown = () => document.hidden && this.#isShared() && this.#hide();
    document.addEventListener("visibilitychange", putDown, { signal });
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => this.#restartTimer(), { signal });
    }
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const before = this.#shown?.state;
    this.#shown = { state, narrator };
    const isNewCard =
      before && state.turns > before.turns && state.last_shown !== before.last_shown;
    if (isNewCard && state.moves.at(-1)?.move.startsWith("show:") && !state.outcome) sound("goal");
    const isStillMine = state.mine.some((seat) => seat === this.#own?.seat);
    // A card that is shown comes up on every screen.
    if (isNewCard || (this.#own && (state.outcome || !isStillMine))) return this.#hide();
    if (this.#own && state.seat === this.#own.seat) this.#own = state;
    this.#draw();
  }

  #draw() {
    if (!this.#shown) return;
    const [{ state, narrator }, own] = [this.#shown, this.#own];
    this.element.dataset.turns = String(state.turns);
    // Others' exchanges must not redraw a hand under its owner's finger.
    const data = own ? [own.hand, own.legal_moves, own.seat] : [state.version, state.mine];
    renderOnChange(this.element, data, () => [
      own
        ? handScreen(own, narrator, { move: (move) => this.#move(move), hide: this.#hiding() })
        : scoreboard(state, narrator, this.#actions(state, narrator)),
    ]);
    placeNotices();
  }

  /** @returns {Action} */
  #hiding() {
    const label = say(this.#isShared() ? "page.curtain.lower" : "page.real.scoreboard");
    return { icon: "hide", label, run: () => this.#hide(), style: "primary" };
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  #actions(state, narrator) {
    const session = this.#session;
    const look = (/** @type {number} */ seat) => ({
      icon: "eye",
      label: say("page.real.look"),
      run: () => this.#look(seat),
      style: "primary",
    });
    const withdrawal = {
      icon: "undo",
      label: say("page.real.withdraw.label"),
      run: () => this.#move(`withdraw:${state.last_shown}`),
    };
    const withdraw = () => confirmed(withdrawal, say("page.real.withdraw.warning"));
    const again = () => session.client.rematch();
    const rematch = { icon: "rematch", label: say("page.rematch"), run: again, style: "primary" };
    const title = say("page.deck.title", { count: narrator.deck.length });
    const browse = () => dialog(title, cardGrid(narrator.deck)).classList.add("wide");
    return {
      look,
      withdraw: { ...withdrawal, run: withdraw },
      rematch: session.client.token ? rematch : null,
      others: [
        rulesAction(state.rules, CONTROLS),
        { icon: "cards", label: say("page.pile", { count: state.pile_size }), run: browse },
        menuAction(state.rules, () => menuExtras(session, state), CONTROLS),
      ],
    };
  }

  /** @param {number} seat */
  async #look(seat) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const [state, askedAt] = [this.#shown?.state, Date.now()];
    const own =
      [state, this.#late].find((one) => one?.seat === seat && one.version === state?.version) ??
      (await this.#session.client.call("get_the_state", undefined, { seat, signal }));
    if (signal.aborted) return;
    this.#late = !this.#own && Date.now() - askedAt > LATE_MS ? own : null;
    if (this.#late) return notify(say("page.real.late"));
    clearPassingNotice();
    this.#own = own;
    this.#draw();
    this.#restartTimer();
    this.element.querySelector("h1")?.focus();
  }

  #hide() {
    const wasLooking = this.#own !== null;
    this.#own = null;
    this.#asking.abort();
    document.querySelector("dialog.about-a-hand")?.dispatchEvent(new Event("obsolete"));
    this.#draw();
    if (!wasLooking) return;
    forgetAnnouncements();
    this.element.querySelector("h1")?.focus();
  }

  #restartTimer() {
    clearTimeout(this.#timer);
    if (this.#own && this.#isShared()) this.#timer = setTimeout(() => this.#hide(), LOOK_MS);
  }

  #isShared() {
    return Number(this.#shown?.state.mine.length) > 1;
  }

  /** @param {string} move */
  async #move(move) {
    if (this.#isMoving) return;
    this.#isMoving = true;
    const [session, before] = [this.#session, this.#own];
    const card = this.element.querySelector(`.own-hand [data-key="${move.split(":")[1]}"]`);
    card?.classList.add("sent");
    try {
      await session.act("make_a_move", { version: session.screen.newestVersion, move });
    } finally {
      this.#isMoving = false;
      // A shared phone is sent no hand unasked, and an exchange has changed this one.
      if (this.#own && this.#isShared()) await this.#look(Number(this.#own.seat));
      card?.classList.remove("sent");
    }
    const drawn = this.#own?.hand.find((id) => !before?.hand.includes(id));
    if (drawn && this.#isShared()) {
      announce(say("page.drew", { card: String(this.#shown?.narrator.cardName(drawn)) }));
    }
  }
}
