// A room whose pyramids are real. It shows the scoreboard or, while its owner asks, one hand.

import { announce, forgetAnnouncements } from "../core/announcer.js";
import { closeOnBack } from "../core/back.js";
import { after, now } from "../core/clock.js";
import {
  closeDialogs,
  confirmedAction,
  dialog,
  liveDialog,
  refreshDialog,
} from "../core/controls.js";
import { html } from "../core/elements.js";
import { clearPassingNotice, notify, placeNotices } from "../core/notices.js";
import { render } from "../core/render.js";
import { sound } from "../core/sounds.js";
import { say } from "../core/words.js";
import { deckView } from "../game/deck.js";
import { menuAction, rulesAction } from "../game/menu.js";
import { seatView } from "../game/seats.js";
import { menuExtras } from "../room/actions.js";
import { runningScore } from "../room/prompts.js";
import { seatActions } from "../room/players.js";
import { handView } from "./hand.js";
import { scoreboardView } from "./scoreboard.js";
import { CONTROLS } from "./set-up.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "../room/session.js" */

/** A shared phone that is put down face up must not go on showing a hand. */
const LOOK_MS = 20_000;
/** After this long, whoever asked for a hand may have passed the phone on. */
const LATE_MS = 2000;

export class CardsPlaying {
  element = html("div");
  /** The state of the seat whose hand is on screen. @type {CardsState | null} */
  #own = null;
  /** Gives up the request for a hand. */
  #asking = new AbortController();
  /** A seat's state that came late, and opens at its owner's next tap. @type {CardsState | null} */
  #late = null;
  /** The cards whose moves have yet to be answered. @type {Set<string>} */
  #sent = new Set();
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();
  #cancelHiding = () => {};
  /** @type {{state: CardsState, narrator: Narrator} | undefined} */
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
    signal.addEventListener("abort", () => {
      this.#cancelHiding();
      closeOnBack(undefined);
    });
  }

  /**
   * @param {CardsState} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const before = this.#shown?.state;
    this.#shown = { state, narrator };
    const isNewCard = before && state.last_shown?.card !== before.last_shown?.card;
    if (isNewCard && state.moves.at(-1)?.kind === "show" && !state.outcome) sound("goal");
    const isStillMine = state.mine.some((seat) => seat === this.#own?.seat);
    // A card that is shown comes up on every screen.
    if (isNewCard || (this.#own && (state.ending || !isStillMine))) return this.#hide();
    if (this.#own && state.seat === this.#own.seat) this.#own = state;
    this.#draw();
  }

  #draw() {
    if (!this.#shown) return;
    const { state, narrator } = this.#shown;
    this.element.dataset.turns = String(state.turns);
    if (this.#own) this.#drawHand(this.#own, narrator);
    else this.#drawScoreboard(state, narrator);
    refreshDialog();
    placeNotices();
  }

  /**
   * @param {CardsState} own
   * @param {Narrator} narrator
   */
  #drawHand({ seat, hand, shows, exchanges, scores }, narrator) {
    const label = say(this.#isShared() ? "page.curtain.lower" : "page.real.scoreboard");
    render(this.element, handView, {
      seat: Number(seat),
      held: hand.map((id) => {
        const moves = { show: shows[id], exchange: exchanges[id] };
        return { card: narrator.card(id), ...moves, isSent: this.#sent.has(id) };
      }),
      score: scores[Number(seat)],
      narrator,
      play: (move, card) => this.#move(move, card),
      hide: { icon: "hide", label, run: () => this.#hide(), style: "primary" },
    });
  }

  /**
   * @param {CardsState} state
   * @param {Narrator} narrator
   */
  #drawScoreboard(state, narrator) {
    const session = this.#session;
    const title = say("page.deck.title", { count: narrator.deck.length });
    const { scores, hands, pile_size } = state;
    // The scoreboard is for everyone's eyes, so no hand is marked.
    const marked = { scores, hands, pile_size, hand: [], exchanged: [], narrator };
    const browse = () => dialog(title, ...deckView(marked)).classList.add("wide");
    const rules = rulesAction(state.rules, CONTROLS);
    const extras = () => [...this.#withdrawals(state, narrator), ...menuExtras(session, state)];
    render(this.element, scoreboardView, {
      state,
      narrator,
      score: runningScore(session.screen, narrator),
      look: (seat) => this.#look(seat),
      openSeat: (seat) => this.#openSeat(seat),
      // Under the line about a later move, it would seem to undo that one.
      withdrawals: state.moves.at(-1)?.kind === "show" ? this.#withdrawals(state, narrator) : [],
      playAgain: session.client.token ? () => session.client.rematch() : undefined,
      others: [
        rules,
        { icon: "cards", label: say("page.pile", { count: state.pile_size }), run: browse },
        menuAction(() => [rules, ...extras()]),
      ],
    });
  }

  /**
   * @param {CardsState} state
   * @param {Narrator} narrator
   * @returns {Action[]} The withdrawal of the last card shown, if this device may make it.
   */
  #withdrawals({ last_shown: shown, withdrawal, mine, status }, narrator) {
    if (!shown || !withdrawal || !mine.includes(shown.seat) || status === "closed") return [];
    const whose = { name: narrator.name(shown.seat), card: narrator.cardName(shown.card) };
    const run = () => this.#move(withdrawal, shown.card);
    return [confirmedAction("undo", "page.real.withdraw", run, whose)];
  }

  /** @param {number} seat */
  #openSeat(seat) {
    liveDialog((body) => {
      if (!this.#shown) return "";
      const { state, narrator } = this.#shown;
      const withdrawals = state.last_shown?.seat === seat ? this.#withdrawals(state, narrator) : [];
      const actions = [...withdrawals, ...seatActions(this.#session, seat)];
      const [score, hand] = [state.scores[seat], state.hands?.[seat]];
      render(body, seatView, { seat, score, hand, narrator, isAway: false, actions });
      return narrator.labels(seat)[0];
    });
  }

  /** @param {number} seat */
  async #look(seat) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const [state, askedAt] = [this.#shown?.state, now()];
    const own =
      [state, this.#late].find((one) => one?.seat === seat && one.version === state?.version) ??
      (await this.#session.client.call("get_the_state", undefined, { seat, signal }));
    if (signal.aborted || own.kind !== "cards") return;
    this.#late = !this.#own && now() - askedAt > LATE_MS ? own : null;
    if (this.#late) return notify(say("page.real.late"));
    clearPassingNotice();
    this.#own = own;
    closeOnBack(() => this.#hide());
    this.#draw();
    this.#restartTimer();
    this.element.querySelector("h1")?.focus();
  }

  #hide() {
    const wasLooking = this.#own !== null;
    this.#own = null;
    this.#asking.abort();
    closeOnBack(undefined);
    if (document.querySelector("dialog.about-a-hand")) closeDialogs();
    this.#draw();
    if (!wasLooking) return;
    forgetAnnouncements();
    this.element.querySelector("h1")?.focus();
  }

  #restartTimer() {
    this.#cancelHiding();
    if (this.#own && this.#isShared()) this.#cancelHiding = after(LOOK_MS, () => this.#hide());
  }

  #isShared() {
    return Number(this.#shown?.state.mine.length) > 1;
  }

  /**
   * Moves are sent one at a time, in the order in which they were made.
   * @param {string} move
   * @param {string} card
   */
  async #move(move, card) {
    if (this.#sent.has(card)) return;
    const [session, before] = [this.#session, this.#own];
    const send = () => session.act("make_a_move", { version: session.screen.newestVersion, move });
    this.#sent.add(card);
    this.#draw();
    try {
      await (this.#lastMove = this.#lastMove.then(send, send));
    } finally {
      // A shared phone is sent no hand unasked, and an exchange has changed this one.
      if (this.#own && this.#isShared()) await this.#look(Number(this.#own.seat));
      this.#sent.delete(card);
      this.#draw();
    }
    const drawn = before && this.#own?.hand.find((id) => !before.hand.includes(id));
    if (drawn && this.#isShared()) {
      announce(say("page.drew", { card: String(this.#shown?.narrator.cardName(drawn)) }));
    }
  }
}
