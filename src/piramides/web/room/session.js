// The room screen's effects: it talks to the backend and keeps the timers, and reports each
// result to the reducer as an event.

import { Refusal } from "../backend/index.js";
import { after, now, pause } from "../core/clock.js";
import { loaded } from "../core/lazy.js";
import { setup } from "../core/setup.js";
import { loadPictures } from "../game/cards.js";
import { noteResult } from "../rivals/games.js";
import { keptGame, loseToken, noteGame } from "../store/games.js";
import { hasUnsaved } from "../store/tables.js";
import { isAwaited, noteWhoseTurn } from "./badge.js";
import { INITIAL, canShowNext, reduce } from "./reducer.js";
import { curtainSeat } from "./selectors.js";

/** @import { RoomClient } from "./client.js" */
/** @import { OverDays } from "./over-days.js" */
/** @import { RoomEvent, RoomScreen } from "./reducer.js" */

/** The share of the pause after a goal for which its card shows. Then the tower scatters. */
const SHARE_FOR_THE_CARD = 0.85;
/** A tap this soon after a curtain falls was aimed at whatever was there before. */
const CURTAIN_ARMS_MS = 700;
const SLOW_MOVE_MS = 600;
/** How often a room that has shut this device out is asked again. A backup may bring it back. */
const RETRY_MS = 5000;

export class RoomSession {
  /** Loaded only for a game over days. @type {OverDays | undefined} */
  overDays;
  #closing = new AbortController();
  /** @type {string | null} */
  #tokenInUse = null;
  #unsubscribe = () => {};
  /** Gives up the move under way. */
  #moveCall = new AbortController();
  /** When a state last arrived. */
  #heardAt = 0;
  #onChange;

  /**
   * @param {RoomClient} client
   * @param {boolean} cameToWatch
   * @param {(before: RoomScreen, now: RoomScreen) => void} onChange
   */
  constructor(client, cameToWatch, onChange) {
    this.client = client;
    this.#onChange = onChange;
    /** @type {RoomScreen} */
    this.screen = {
      ...INITIAL,
      toldUpTo: keptGame(client.id)?.told ?? null,
      notices: cameToWatch ? [] : [{ type: "watching" }],
    };
    const { signal } = this.#closing;
    addEventListener("stored", () => this.#storeChanged(), { signal });
    // A phone that is put down may be picked up by someone else.
    const lower = () => document.hidden && this.dispatch({ type: "curtainLowered" });
    document.addEventListener("visibilitychange", lower, { signal });
    this.#connect();
  }

  /** Aborts when the screen is left. */
  get signal() {
    return this.#closing.signal;
  }

  close() {
    this.#closing.abort();
    this.#unsubscribe();
  }

  /** Draws the screen again, after a change that the reducer does not hold. */
  redraw() {
    if (!this.signal.aborted) this.#onChange(this.screen, this.screen);
  }

  /** @param {RoomEvent} event */
  dispatch(event) {
    if (this.#closing.signal.aborted) return;
    const before = this.screen;
    if (event.type === "stateArrived") this.#heardAt = now();
    const next = (this.screen = reduce(before, event));
    this.#onChange(before, next);
    this.#startEffects(before, next);
    if (canShowNext(next)) this.dispatch({ type: "nextStateShown", isVisible: !document.hidden });
  }

  /**
   * Makes a call that changes the room, and shows its result without waiting for the push.
   * @template {RoomCommand} Name
   * @param {Name} name
   * @param {BodyOf<Name>} [body]
   * @param {CallOptions} [options]
   */
  async act(name, body, options) {
    const state = /** @type {State} */ (await this.client.call(name, body, options));
    this.dispatch({ type: "stateArrived", state });
    return state;
  }

  /** @param {string} move */
  async move(move) {
    const { state, moveUnderWay } = this.screen;
    if (!state || moveUnderWay) return;
    const { signal } = (this.#moveCall = new AbortController());
    this.dispatch({ type: "moveSent", move });
    const cancelDelay = after(SLOW_MOVE_MS, () => this.dispatch({ type: "moveDelayed" }));
    try {
      await this.act("make_a_move", { version: state.version, move }, { signal });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale_version")) throw error;
      // An earlier try may have been played. Only if none was must the player look again.
      const latest = (await this.client.call("poll_the_room", undefined, { signal })).state;
      this.dispatch({ type: "stateArrived", state: latest });
      error.isSilent = latest.turns > state.turns;
      throw error;
    } finally {
      cancelDelay();
      this.dispatch({ type: "moveSettled" });
    }
  }

  async hint() {
    this.dispatch({ type: "noticeAdded", notice: { type: "thinking" } });
    // Asked twice in a turn, a timed search could change its mind.
    let { hint } = this.screen;
    try {
      hint ??= await this.client.call("get_a_hint");
      await noteGame(this.client.id, { helped: true });
    } finally {
      this.dispatch({ type: "hintGiven", hint });
    }
  }

  async liftCurtain() {
    const [seat, curtain] = [curtainSeat(this.screen), this.screen.curtainsLowered];
    if (seat === null) return;
    const state = await this.client.call("get_the_state", undefined, { seat });
    if (state.kind === "table") this.dispatch({ type: "curtainLifted", curtain, state });
  }

  /** This tab or another may have joined, or noted the result. */
  #storeChanged() {
    const { token } = this.client;
    if (token && token !== this.#tokenInUse) this.#connect();
    this.redraw();
  }

  /**
   * @param {RoomScreen} before
   * @param {RoomScreen} next
   */
  #startEffects(before, next) {
    const { state, curtainsLowered: curtain } = next;
    if (!state) return;
    if (state.turns !== before.state?.turns) this.#moveCall.abort();
    if (state !== before.state) {
      this.#remember(state);
      this.overDays?.seen();
    }
    if (state.status !== before.state?.status) this.#followTheGathering(state);
    if (next.isCelebrating && !before.isCelebrating) {
      const ms = 1000 * setup.goal_seconds * SHARE_FOR_THE_CARD;
      after(ms, () => this.dispatch({ type: "celebrationEnded" }));
    }
    if (curtain === before.curtainsLowered) return;
    // With open hands there is no curtain to tap, so the seat's moves are fetched at once.
    if (state.options.open_hands) this.liftCurtain();
    else after(CURTAIN_ARMS_MS, () => this.dispatch({ type: "curtainArmed", curtain }));
  }

  /** @param {State} state One whose game has just been opened, begun or ended. */
  async #followTheGathering({ id, gathering, ending, rematch_of }) {
    const { client, signal } = this;
    if (rematch_of) {
      const score = await client.call("get_the_score", undefined, { token: null });
      this.dispatch({ type: "scoreCounted", score });
    }
    if (gathering && ending && client.token)
      (await loaded(import("../gathering/client.js"))).awaitTheNextRound(gathering, id, signal);
  }

  /** @param {State} state One that has just come on screen. */
  async #remember(state) {
    const [{ id, news, phrases, ending }, game] = [state, keptGame(state.id)];
    if (!game) return;
    const helped = game.helped || news.some(({ kind }) => kind === "took_back");
    noteWhoseTurn(id, isAwaited(state));
    const told = Math.max(0, ...[...news, ...phrases].map(({ version }) => version));
    if (told !== game.told || helped !== Boolean(game.helped)) await noteGame(id, { told, helped });
    await noteResult(state);
    if (Boolean(ending) !== Boolean(game.hasEnded))
      await noteGame(id, { hasEnded: Boolean(ending) });
  }

  #connect() {
    this.#unsubscribe();
    if (this.signal.aborted) return;
    const { id, token, connection } = this.client;
    let hasBegun = false;
    this.#tokenInUse = token;
    this.#unsubscribe = connection.subscribe(id, token, {
      state: (state, isFirst, askedAt = 0) => {
        if (this.screen.endedBy) this.dispatch({ type: "connectionEnded", code: null });
        const isTheTruth = isFirst || askedAt > this.#heardAt;
        this.dispatch({ type: "stateArrived", state, isTheTruth });
        if (!hasBegun) this.#begin(state);
        hasBegun = true;
      },
      presence: (presence) => this.dispatch({ type: "presenceChanged", presence }),
      ended: (code) => this.#end(code, token),
    });
  }

  /** @param {State} state The first of a subscription, which shows that the room exists. */
  async #begin(state) {
    const { client } = this;
    if (client.token && hasUnsaved()) {
      this.dispatch({ type: "noticeAdded", notice: { type: "no_storage" } });
    }
    // A seat is looked for first, so that its owner is never shown as a spectator.
    if (!client.token) await client.recoverSeat(state.gathering ?? state.rematch_of);
    if (client.token && client.isShareable && state.is_over_days) {
      const { OverDays } = await loaded(import("./over-days.js"));
      this.overDays ??= new OverDays(this);
      this.redraw();
    }
    if (this.screen.deck) return;
    const deck = await client.call("get_the_deck", undefined, { token: null });
    await loadPictures(deck);
    this.dispatch({ type: "deckLoaded", deck });
  }

  /**
   * Says why the room has shut this device out, and goes on asking until it is let in again.
   * @param {string} code
   * @param {string | null} token
   */
  async #end(code, token) {
    const { client, signal } = this;
    const isGone = code === "no_such_room" || code === "room_damaged";
    const why =
      code === "bad_token" && (await client.call("explain_a_lost_seat", undefined, { token }));
    if (token && !isGone) await loseToken(client.id, token);
    if (client.token && client.token !== token) return; // `#storeChanged` tries that one.
    this.dispatch({ type: "connectionEnded", code: why || code });
    while (client.isShareable) {
      await pause(RETRY_MS);
      if (signal.aborted || !this.screen.endedBy) return;
      if (!isGone) await client.recoverSeat();
      if (isGone ? await client.accepts(null) : client.token) return this.#connect();
    }
  }
}
