// A room: it keeps the connection, and shows each state in turn at a pace that one can follow.

import { subscribe } from "../backend/index.js";
import { closeDialogs, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { forgetRoom, keepToken } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { roomNotice, showNotice } from "../room/banner.js";
import { RoomClient, followRematch } from "../room/client.js";
import { takeBackNews, tellMoves, tellTurn } from "../room/news.js";
import { Playing } from "../room/playing.js";
import { Waiting } from "../room/waiting.js";
import { frame } from "./frame.js";

/** Of the time that a bot waits after a goal. The tower scatters in the rest. */
const SHARE_FOR_THE_CARD = 0.85;

/** @param {string} id */
export function roomPage(id) {
  return new RoomPage(id);
}

class RoomPage {
  element = html("div");
  /** @type {Card[] | undefined} */
  #deck;
  /** @type {State | undefined} */
  #state;
  /** @type {Presence | undefined} */
  #presence;
  /** @type {State[]} */
  #queue = [];
  #newest = 0;
  #offline = "";
  #isShowing = false;
  #isCelebrating = false;
  #hasLeft = false;
  /** @type {string | null} */
  #tokenInUse = null;
  #client;
  #unsubscribe;
  #waiting;
  #playing;

  /** @param {string} id */
  constructor(id) {
    const client = (this.#client = new RoomClient(id));
    if (client.token) keepToken(id, client.token); // To the top of the list of games.
    this.#waiting = new Waiting(client, this.#checkToken);
    addEventListener("storage", this.#checkToken);
    this.#playing = new Playing(client, (state) => this.#receive(state));
    this.#unsubscribe = this.#connect();
  }

  leave() {
    this.#hasLeft = true;
    removeEventListener("storage", this.#checkToken);
    this.#unsubscribe();
    document.body.classList.remove("simple");
  }

  refresh() {
    const [state, narrator] = [this.#state, this.#narrator()];
    if (this.#hasLeft) return;
    if (!state || !narrator) return this.#offline ? this.#showOnly(this.#offline) : undefined;
    if (state.status === "closed" && state.seats.some((seat) => seat.kind === "open")) {
      return this.#showOnly(say("page.stopped"));
    }
    const isWaiting = state.status === "waiting";
    const view = isWaiting ? this.#waiting : this.#playing.stage;
    const isNew = this.element.firstChild !== view.element;
    if (isNew) this.element.replaceChildren(view.element);
    if (isWaiting) this.#waiting.show(state, narrator);
    else
      this.#playing.show({
        state,
        narrator,
        away: this.#away(state),
        isCelebrating: this.#isCelebrating,
      });
    if (isNew) this.element.querySelector("h1")?.focus();
    const offline = this.#offline ? { text: this.#offline } : undefined;
    showNotice(view.banner, offline ?? roomNotice(this.#client, state, this.#presence, narrator));
    const isMine = state.turn !== null && state.mine.includes(state.turn);
    document.title = isMine ? say("page.turn.title") : "Pirámides";
  }

  #connect() {
    const token = (this.#tokenInUse = this.#client.token);
    return subscribe(this.#client.id, token, {
      state: (state, isFirst) => {
        if (this.#offline) this.#playing.stage.hush();
        this.#offline = "";
        if (!token) this.#client.retryJoin().then(this.#checkToken);
        if (isFirst) this.#newest = 0; // Whatever the server says on connecting is the truth.
        this.#receive(state);
      },
      presence: (presence) => {
        this.#presence = presence;
        this.refresh();
      },
      offline: (reason) => {
        this.#offline = reason ?? say("page.offline");
        this.refresh();
      },
      ended: (code, message) => {
        if (this.#client.token && this.#client.token !== token) return this.#reconnect();
        // A missing room keeps its token: the server may only be on the wrong database.
        if (code !== "no_such_room") forgetRoom(this.#client.id);
        closeDialogs();
        this.#showOnly(message, code !== "no_such_room");
        this.leave();
      },
    });
  }

  /** Another tab may have joined, or brought the seat back to this device. */
  #checkToken = () => {
    if (this.#client.token && this.#client.token !== this.#tokenInUse) this.#reconnect();
  };

  #reconnect() {
    this.#unsubscribe();
    if (!this.#hasLeft) this.#unsubscribe = this.#connect();
  }

  /** @param {State} state It may come twice: as a reply, and as a push. */
  async #receive(state) {
    if (state.version <= this.#newest) return;
    this.#newest = state.version;
    this.#queue.push(state);
    if (this.#isShowing) return;
    this.#isShowing = true;
    while (!this.#deck && !this.#hasLeft) {
      this.#deck = await this.#client.deck().catch(() => pause(1).then(() => undefined));
    }
    for (let next; !this.#hasLeft && (next = this.#queue.shift());) await this.#present(next);
    this.#isShowing = false;
  }

  /** @param {State} state */
  async #present(state) {
    const before = this.#state;
    this.#state = state;
    if (state.rematch && before && before.rematch !== state.rematch)
      return followRematch(this.#client, state.rematch);
    if (before && before.mine.length > state.mine.length) closeDialogs();
    tellMoves(before, state, /** @type {Narrator} */ (this.#narrator()));
    const isFreshGoal = state.built && !state.outcome && before?.turns === state.turns - 1;
    if (isFreshGoal && !document.hidden && this.#queue.length < state.seats.length) {
      this.#isCelebrating = true;
      this.refresh();
      await pause(setup.goal_seconds * SHARE_FOR_THE_CARD);
      this.#isCelebrating = false;
    }
    this.refresh();
    const takeBack = takeBackNews(before, state);
    if (takeBack) this.#playing.stage.tell(takeBack);
    if (state.status !== "waiting") tellTurn(before, state, this.#playing.prompt);
  }

  #narrator() {
    const [state, deck] = [this.#state, this.#deck];
    return state && deck && new Narrator(state.seats, deck, state.seat);
  }

  /** @param {State} state */
  #away({ seats, mine }) {
    const present = this.#presence?.present;
    const people = seats.flatMap((seat, number) => (seat.kind === "human" ? [number] : []));
    return people.filter((seat) => present && !present.includes(seat) && !mine.includes(seat));
  }

  /** @param {string} message */
  #showOnly(message, mayWatch = false) {
    const watch = link("eye", say("page.watch"), `#/watch/${this.#client.id}`);
    const choices = html(
      "div",
      { class: "row" },
      link("home", say("page.home"), "#/", "primary"),
      mayWatch && watch,
    );
    this.element.replaceChildren(
      frame("Pirámides", html("p", { role: "alert" }, message), choices),
    );
    document.title = "Pirámides";
  }
}

/** @param {number} seconds */
function pause(seconds) {
  return new Promise((resume) => setTimeout(resume, seconds * 1000));
}
