// The room screen's effects: it talks to the host and keeps the timers, and reports each
// result to the reducer as an event.

import { Refusal, subscribe } from "../backend/index.js";
import { forgetRoom, isStorageBlocked, noteRoom, noteTold, toldUpTo } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { noteHelp, noteState } from "../rivals/games.js";
import { loadPictures } from "../game/cards.js";
import { INITIAL, canShowNext, reduce } from "./reducer.js";
import { curtainSeat } from "./selectors.js";

/** @import { RoomClient } from "./client.js" */
/** @import { RoomEvent, RoomScreen } from "./reducer.js" */

/** The share of the pause after a goal for which its card shows. Then the tower scatters. */
const SHARE_FOR_THE_CARD = 0.85;
/** A tap this soon after a curtain falls was aimed at whatever was there before. */
const CURTAIN_ARMS_MS = 700;
const SLOW_MOVE_MS = 600;

export class RoomSession {
  #closing = new AbortController();
  /** @type {string | null} */
  #tokenInUse = null;
  #unsubscribe = () => {};
  /** Gives up the move under way. */
  #moveCall = new AbortController();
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
      toldUpTo: toldUpTo(client.id),
      notices: cameToWatch ? [] : [{ type: "watching" }],
    };
    const { signal } = this.#closing;
    addEventListener("storage", this.checkToken, { signal });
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

  /** @param {RoomEvent} event */
  dispatch(event) {
    if (this.#closing.signal.aborted) return;
    const before = this.screen;
    const now = (this.screen = reduce(before, event));
    // Before drawing, since the result offers a rival that depends on it.
    if (now.state && now.state !== before.state) noteState(now.state);
    if (now.hint && !before.hint) noteHelp(this.client.id);
    this.#onChange(before, now);
    this.#startEffects(before, now);
    if (canShowNext(now)) this.dispatch({ type: "nextStateShown", isVisible: !document.hidden });
  }

  /** Reconnects if the token has changed: this tab or another may have joined. */
  checkToken = () => {
    if (this.client.token && this.client.token !== this.#tokenInUse) this.#connect();
  };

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
    const delayed = setTimeout(() => this.dispatch({ type: "moveDelayed" }), SLOW_MOVE_MS);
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
      clearTimeout(delayed);
      this.dispatch({ type: "moveSettled" });
    }
  }

  async hint() {
    this.dispatch({ type: "noticeAdded", notice: { type: "thinking" } });
    // Asked twice in a turn, a timed search could change its mind.
    let { hint } = this.screen;
    try {
      hint ??= await this.client.call("get_a_hint");
    } finally {
      this.dispatch({ type: "hintGiven", hint });
    }
  }

  async liftCurtain() {
    const [seat, curtain] = [curtainSeat(this.screen), this.screen.curtainsLowered];
    if (seat === null) return;
    const state = await this.client.call("get_the_state", undefined, { seat });
    this.dispatch({ type: "curtainLifted", curtain, state });
  }

  /**
   * @param {RoomScreen} before
   * @param {RoomScreen} now
   */
  #startEffects(before, now) {
    const { state, curtainsLowered: curtain } = now;
    if (!state) return;
    if (state.turns !== before.state?.turns) this.#moveCall.abort();
    if (state.outcome && !before.state?.outcome) noteRoom(this.client.id, { hasEnded: true });
    if (now.toldUpTo !== before.toldUpTo) noteTold(this.client.id, state.version);
    if (now.isCelebrating && !before.isCelebrating) {
      const ms = 1000 * setup.goal_seconds * SHARE_FOR_THE_CARD;
      setTimeout(() => this.dispatch({ type: "celebrationEnded" }), ms);
    }
    if (curtain === before.curtainsLowered) return;
    // With open hands there is no curtain to tap, so the seat's moves are fetched at once.
    if (state.options.open_hands) this.liftCurtain();
    else setTimeout(() => this.dispatch({ type: "curtainArmed", curtain }), CURTAIN_ARMS_MS);
  }

  #connect() {
    this.#unsubscribe();
    if (this.#closing.signal.aborted) return;
    const token = (this.#tokenInUse = this.client.token);
    let hasBegun = false;
    this.#unsubscribe = subscribe(this.client.id, token, {
      state: (state, isFirst) => {
        this.dispatch({ type: "stateArrived", state, isFirst });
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
    if (client.token && isStorageBlocked()) {
      this.dispatch({ type: "noticeAdded", notice: { type: "no_storage" } });
    }
    // A seat is looked for first, so that its owner is never shown as a spectator.
    if (!client.token) await client.recoverSeat(state.rematch_of).then(this.checkToken);
    if (this.screen.deck) return;
    const deck = await client.deck();
    await loadPictures(deck);
    this.dispatch({ type: "deckLoaded", deck });
  }

  /**
   * @param {string} code
   * @param {string | null} token
   */
  async #end(code, token) {
    const { client } = this;
    if (client.token && client.token !== token) return this.#connect();
    const why = code === "bad_token" ? await client.call("explain_a_lost_seat") : null;
    // A missing or damaged room keeps its token, since a backup may bring it back.
    if (code !== "no_such_room" && code !== "room_damaged") forgetRoom(client.id);
    this.dispatch({ type: "connectionEnded", code: why ?? code });
    this.close();
  }
}
