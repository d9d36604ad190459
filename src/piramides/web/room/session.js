// The room screen's effects: it talks to the host and keeps the timers, and reports each
// result to the reducer as an event.

import { Refusal, subscribe } from "../backend/index.js";
import { forgetRoom } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { INITIAL, canShowNext, reduce } from "./reducer.js";

/** @import { RoomClient } from "./client.js" */
/** @import { RoomEvent, RoomScreen } from "./reducer.js" */

/** The share of the pause after a goal for which its card shows. Then the tower scatters. */
const SHARE_FOR_THE_CARD = 0.85;
const DECK_RETRY_MS = 1000;

export class RoomSession {
  screen = INITIAL;
  #isClosed = false;
  /** @type {string | null} */
  #tokenInUse = null;
  #unsubscribe = () => {};
  #onChange;

  /**
   * @param {RoomClient} client
   * @param {(before: RoomScreen, now: RoomScreen) => void} onChange
   */
  constructor(client, onChange) {
    this.client = client;
    this.#onChange = onChange;
    addEventListener("storage", this.checkToken);
    this.#connect();
  }

  close() {
    this.#isClosed = true;
    removeEventListener("storage", this.checkToken);
    this.#unsubscribe();
  }

  /** @param {RoomEvent} event */
  dispatch(event) {
    if (this.#isClosed) return;
    const before = this.screen;
    const now = (this.screen = reduce(before, event));
    if (now.isCelebrating && !before.isCelebrating) {
      const ms = 1000 * setup.goal_seconds * SHARE_FOR_THE_CARD;
      setTimeout(() => this.dispatch({ type: "celebrationEnded" }), ms);
    }
    this.#onChange(before, now);
    if (canShowNext(now)) this.dispatch({ type: "nextStateShown", isVisible: !document.hidden });
  }

  /** Reconnects if the token has changed: this tab or another may have joined. */
  checkToken = () => {
    if (this.client.token && this.client.token !== this.#tokenInUse) this.#connect();
  };

  /** @param {string} move */
  async move(move) {
    const { state, moveUnderWay } = this.screen;
    if (!state || moveUnderWay) return;
    this.dispatch({ type: "moveSent", move });
    try {
      this.#returned(await this.client.call("make_a_move", { version: state.version, move }));
    } finally {
      this.dispatch({ type: "moveSettled" });
    }
  }

  /** @param {number} version */
  async takeBack(version) {
    this.#returned(await this.client.call("ask_take_back", { version }));
  }

  /** @param {(hint: Hint) => string} describe */
  async hint(describe) {
    this.dispatch({ type: "noticeChanged", notice: { key: "page.hint.thinking" } });
    const hint = await this.client
      .call("get_a_hint")
      .finally(() => this.dispatch({ type: "noticeChanged", notice: null }));
    this.dispatch({ type: "hintGiven", hint, text: describe(hint) });
  }

  /** @param {number} seat */
  async liftCurtain(seat) {
    this.dispatch({ type: "curtainLifted", state: await this.client.state(seat) });
  }

  /** @param {State} state */
  #returned(state) {
    this.dispatch({ type: "stateReturned", state });
  }

  #connect() {
    this.#unsubscribe();
    if (this.#isClosed) return;
    const { client } = this;
    const token = (this.#tokenInUse = client.token);
    this.#unsubscribe = subscribe(client.id, token, {
      state: (state, isFirst) => {
        if (!token) client.retryJoin().then(this.checkToken);
        if (!this.screen.newestVersion) this.#loadDeck();
        this.dispatch({ type: "statePushed", state, isFirst });
      },
      presence: (presence) => this.dispatch({ type: "presenceChanged", presence }),
      offline: (reason) =>
        this.dispatch({ type: "linkChanged", link: { status: "offline", reason } }),
      ended: (code, message) => {
        if (client.token && client.token !== token) return this.#connect();
        // A missing room keeps its token: the server may only be on the wrong database.
        if (code !== "no_such_room") forgetRoom(client.id);
        this.dispatch({ type: "linkChanged", link: { status: "ended", code, message } });
        this.close();
      },
    });
  }

  async #loadDeck() {
    try {
      this.dispatch({ type: "deckLoaded", deck: await this.client.deck() });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.#isClosed) setTimeout(() => this.#loadDeck(), DECK_RETRY_MS);
    }
  }
}
