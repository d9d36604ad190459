// A room on screen. It draws whatever `room/reducer.js` holds, and keeps no state of its own.

import { closeDialogs, link, reportingRefusals } from "../core/controls.js";
import { html } from "../core/elements.js";
import { keepToken } from "../core/memory.js";
import { say } from "../core/words.js";
import { Narrator } from "../game/narrator.js";
import { roomNotice, showNotice } from "../room/banner.js";
import { RoomClient, followRematch } from "../room/client.js";
import { announceChanges } from "../room/news.js";
import { Playing } from "../room/playing.js";
import { isCurtainDown, isMyTurn } from "../room/selectors.js";
import { RoomSession } from "../room/session.js";
import { Waiting } from "../room/waiting.js";
import { frame } from "./frame.js";

/** @import { RoomScreen } from "../room/reducer.js" */

/** @param {string} id */
export function roomPage(id) {
  return new RoomPage(id);
}

class RoomPage {
  element = html("div");
  #session;
  #waiting;
  #playing;

  /** @param {string} id */
  constructor(id) {
    const client = new RoomClient(id);
    if (client.token) keepToken(id, client.token); // To the top of the list of games.
    this.#session = new RoomSession(client, (before, now) => this.#changed(before, now));
    this.#waiting = new Waiting(client, this.#session.checkToken);
    this.#playing = new Playing(this.#session);
  }

  leave() {
    this.#session.close();
    document.body.classList.remove("simple");
  }

  /** Any event redraws, and this one also drops a notice that is in the old language. */
  refresh() {
    this.#session.dispatch({ type: "noticeChanged", notice: null });
  }

  /**
   * @param {RoomScreen} before
   * @param {RoomScreen} now
   */
  #changed(before, now) {
    const [was, state] = [before.state, now.state];
    if (was && state?.rematch && was.rematch !== state.rematch) {
      return followRematch(this.#session.client, state.rematch);
    }
    const hasLostASeat = was && state && was.mine.length > state.mine.length;
    if (hasLostASeat || now.link.status === "ended") closeDialogs();
    const narrator = state && now.deck && new Narrator(state.seats, now.deck, state.seat);
    this.#draw(now, narrator);
    if (!state || !narrator) return;
    announceChanges(before, now, narrator);
    // With open hands there is no curtain to tap, so the seat's moves are fetched at once.
    const needsMoves =
      isCurtainDown(now) &&
      (was !== state || before.isCelebrating || before.presence !== now.presence);
    if (needsMoves && state.options.open_hands) {
      reportingRefusals(() => this.#session.liftCurtain(Number(state.turn)));
    }
  }

  /**
   * @param {RoomScreen} screen
   * @param {Narrator | null} narrator
   */
  #draw(screen, narrator) {
    const { link, state, presence } = screen;
    if (link.status === "ended") document.body.classList.remove("simple");
    if (link.status === "ended") return this.#showOnly(link.message, link.code !== "no_such_room");
    const offline = link.status === "offline" && (link.reason ?? say("page.offline"));
    if (!state || !narrator) return offline ? this.#showOnly(offline) : undefined;
    if (state.status === "closed" && state.seats.some((seat) => seat.kind === "open")) {
      return this.#showOnly(say("page.stopped"));
    }
    const isWaiting = state.status === "waiting";
    const view = isWaiting ? this.#waiting : this.#playing.stage;
    const isNew = this.element.firstChild !== view.element;
    if (isNew) this.element.replaceChildren(view.element);
    if (isWaiting) this.#waiting.show(state, narrator);
    else this.#playing.show(screen, state, narrator);
    if (isNew) this.element.querySelector("h1")?.focus();
    const { client } = this.#session;
    showNotice(
      view.banner,
      offline ? { text: offline } : roomNotice(client, state, presence, narrator),
    );
    document.title = isMyTurn(state) ? say("page.turn.title") : "Pirámides";
  }

  /** @param {string} message */
  #showOnly(message, mayWatch = false) {
    const watch = link("eye", say("page.watch"), `#/watch/${this.#session.client.id}`);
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
