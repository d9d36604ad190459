// A room on screen. It draws whatever `room/reducer.js` holds, and keeps no state of its own.

import { forgetAnnouncements } from "../core/announcer.js";
import { button, closeDialogs, confirmedAction, link } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { loaded, styled } from "../core/lazy.js";
import { setNotices } from "../core/notices.js";
import { keepAwake } from "../core/wake-lock.js";
import { say } from "../core/words.js";
import { paintPage } from "../game/colours.js";
import { RoomClient } from "../room/client.js";
import { announceChanges } from "../room/news.js";
import { roomNotices } from "../room/notices.js";
import { Playing } from "../room/playing.js";
import { narratorOf, tabTitle } from "../room/prompts.js";
import { RoomSession } from "../room/session.js";
import { frame } from "./frame.js";

/** @import { RoomScreen } from "../room/reducer.js" */
/** @typedef {{element: HTMLElement, show: Playing["show"]}} RoomView */

/**
 * @param {string} purpose "room", or "watch" for someone who expects no seat.
 * @param {string} id
 */
export function roomPage(purpose, id) {
  return new RoomPage(new RoomClient(id), purpose === "watch");
}

class RoomPage {
  element = html("div");
  #message = html("div");
  #session;
  /** @type {RoomView | undefined} */
  #waiting;
  /** @type {RoomView | undefined} */
  #playing;
  #isPrepared = false;

  /**
   * @param {RoomClient} client
   * @param {boolean} cameToWatch
   */
  constructor(client, cameToWatch) {
    this.#session = new RoomSession(client, cameToWatch, (before, now) =>
      this.#changed(before, now),
    );
    this.refresh();
  }

  leave() {
    this.#session.close();
    this.#setMode(null);
    forgetAnnouncements();
  }

  refresh() {
    const { screen } = this.#session;
    const [state, narrator] = [screen.endedBy ? null : screen.state, narratorOf(screen)];
    const wasCancelled = state?.status === "closed" && !state.hands;
    this.#setMode(wasCancelled ? null : state);
    if (state && !this.#isPrepared) this.#prepare(state);
    const view = state?.status === "waiting" ? this.#waiting : this.#playing;
    if (!state || !narrator || !view || wasCancelled) {
      this.#showMessage(screen.endedBy, wasCancelled);
      return setNotices("screen", []);
    }
    const isNew = this.#mount(view.element);
    view.show(state, narrator);
    if (isNew) this.element.querySelector("h1")?.focus();
    setNotices("screen", roomNotices(this.#session, state, narrator));
  }

  /**
   * Makes this room's views. Only that of an ordinary game is part of the first load.
   * @param {State} state
   */
  async #prepare({ options, status }) {
    this.#isPrepared = true;
    const session = this.#session;
    const [waiting, cards] = await Promise.all([
      status === "waiting" && loaded(import("../room/waiting.js")),
      options.cards_only && loaded(styled("cards-only", import("../cards-only/playing.js"))),
    ]);
    if (session.signal.aborted) return;
    if (waiting) this.#waiting = new waiting.Waiting(session);
    this.#playing = cards ? new cards.CardsPlaying(session) : new Playing(session);
    this.refresh();
  }

  /**
   * @param {RoomScreen} before
   * @param {RoomScreen} now
   */
  #changed(before, now) {
    const [was, state] = [before.state, now.state];
    const hasLostASeat = was && state && was.mine.length > state.mine.length;
    if (hasLostASeat || now.endedBy || was?.status !== state?.status) closeDialogs();
    const hasSeatMoved = state?.news.some(
      ({ kind, version }) => kind === "reclaimed" && version > Number(was?.version),
    );
    if (hasSeatMoved)
      document.querySelector("dialog.seat-link")?.dispatchEvent(new Event("obsolete"));
    // What was said aloud may name a card of the hand that has just been hidden.
    if (before.revealed && !now.revealed) forgetAnnouncements();
    this.refresh();
    const narrator = narratorOf(now);
    if (narrator && !now.endedBy) announceChanges(before, now, narrator);
  }

  /** @param {State | null} state */
  #setMode(state) {
    document.title = state ? tabTitle(state) : "Pirámides";
    document.body.classList.toggle("simple", Boolean(state?.options.simple));
    paintPage(state?.options.colours ?? {});
    keepAwake(state?.status === "playing" || state?.status === "waiting");
  }

  /**
   * Shows why there is no game to show.
   * @param {string | null} endedBy
   * @param {boolean} wasCancelled
   */
  #showMessage(endedBy, wasCancelled) {
    this.#mount(this.#message);
    renderOnChange(this.#message, [endedBy, wasCancelled], () => {
      if (!endedBy && !wasCancelled) return [frame(say("page.loading"))];
      const { client } = this.#session;
      const isDamaged = endedBy === "room_damaged";
      const mayWatch = endedBy && endedBy !== "no_such_room" && !isDamaged;
      const erase = async () => {
        await client.delete();
        location.hash = "#/";
      };
      const choices = html(
        "div",
        { class: "row" },
        link("home", say("page.home"), "#/", "primary"),
        mayWatch && link("eye", say("page.watch"), `#/watch/${client.id}`),
        isDamaged &&
          Boolean(client.token) &&
          button(confirmedAction("trash", "page.delete", erase)),
      );
      const why = html("p", { role: "alert" }, say(endedBy ? `error.${endedBy}` : "page.stopped"));
      return [frame("Pirámides", why, choices)];
    });
  }

  /** @param {HTMLElement} view */
  #mount(view) {
    const isNew = this.element.firstChild !== view;
    if (isNew) this.element.replaceChildren(view);
    return isNew;
  }
}
