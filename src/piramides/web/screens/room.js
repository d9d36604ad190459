// A room on screen. It draws what `room/reducer.js` holds, with the views that suit the room's state.

import { isThisComputer } from "../backend/index.js";
import { forgetAnnouncements } from "../core/announcer.js";
import { button, closeDialogs, confirmedAction, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { loaded, styled } from "../core/lazy.js";
import { setNotices } from "../core/notices.js";
import { keepAwake } from "../core/wake-lock.js";
import { say } from "../core/words.js";
import { paintPage } from "../game/colours.js";
import { RoomClient } from "../room/client.js";
import { announceChanges } from "../room/news.js";
import { roomNotices } from "../room/notices.js";
import { eraseName, showPlayers } from "../room/players.js";
import { Playing } from "../room/playing.js";
import { narratorOf, tabTitle } from "../room/prompts.js";
import { Result, hindsightOf } from "../room/result.js";
import { RoomSession } from "../room/session.js";
import { frame } from "./frame.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomScreen } from "../room/reducer.js" */
/** @typedef {{element: HTMLElement, show: (state: any, narrator: Narrator) => void}} RoomView */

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
  /** Each is there once it has loaded. @type {Map<string, RoomView | undefined>} */
  #views = new Map();

  /**
   * @param {RoomClient} client
   * @param {boolean} cameToWatch
   */
  constructor(client, cameToWatch) {
    this.#session = new RoomSession(client, cameToWatch, (before, now) =>
      this.#changed(before, now),
    );
    // The waiting room already shows the new link.
    const offerNewLinks = () =>
      this.#session.screen.state?.status === "playing" && showPlayers(this.#session);
    // Only the owner has a tunnel, and the game goes on if its watcher does not load.
    if (client.isShareable && isThisComputer(location.href))
      import("../room/tunnel.js").then(
        (tunnel) => tunnel.watchTheTunnel(offerNewLinks, this.#session.signal),
        () => {},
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
    const wasCancelled = state?.status === "closed" && !state.ending;
    this.#setMode(wasCancelled ? null : state);
    const view = state && this.#viewFor(state, screen.isCelebrating);
    if (!state || !narrator || !view || wasCancelled) {
      this.#showMessage(screen.endedBy, wasCancelled ? state : null);
      return setNotices("screen", []);
    }
    const isNew = this.#mount(view.element);
    view.show(state, narrator);
    if (isNew) this.element.querySelector("h1")?.focus();
    setNotices("screen", roomNotices(this.#session, state, narrator));
  }

  /**
   * @param {State} state
   * @param {boolean} isCelebrating
   */
  #viewFor({ status, kind, ending }, isCelebrating) {
    const isOver = kind === "table" && ending && !isCelebrating;
    const name = status === "waiting" ? status : isOver ? "result" : kind;
    if (!this.#views.has(name)) this.#prepare(name);
    return this.#views.get(name);
  }

  /** @param {"waiting" | "result" | State["kind"]} name */
  async #prepare(name) {
    const [session, views] = [this.#session, this.#views];
    if (name === "table") return void views.set(name, new Playing(session));
    if (name === "result") return void views.set(name, new Result(session));
    // These two are no part of the first load.
    views.set(name, undefined);
    if (name === "waiting") {
      views.set(name, new (await loaded(import("../room/waiting.js"))).Waiting(session));
    } else {
      const cards = await loaded(styled("cards-only", import("../cards-only/playing.js")));
      views.set(name, new cards.CardsPlaying(session));
    }
    session.redraw();
  }

  /**
   * @param {RoomScreen} before
   * @param {RoomScreen} now
   */
  #changed(before, now) {
    const [was, state] = [before.state, now.state];
    const hasLostASeat = was && state && was.mine.length > state.mine.length;
    if (hasLostASeat || now.endedBy !== before.endedBy || was?.status !== state?.status)
      closeDialogs();
    const hasSeatMoved = state?.news.some(
      ({ kind, version }) => kind === "reclaimed" && version > Number(was?.version),
    );
    if (hasSeatMoved && document.querySelector("dialog.seat-link")) closeDialogs();
    // What was said aloud may name a card of the hand that has just been hidden.
    if (before.revealed && !now.revealed) forgetAnnouncements();
    this.refresh();
    // The coach can think while the last goal is celebrated.
    const { ending } = state ?? {};
    if (ending && state?.kind === "table" && !was?.ending)
      hindsightOf(state).then((module) => module?.lookBack(this.#session.client, ending));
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
   * @param {State | null} cancelled The room, if it was stopped before it began.
   */
  #showMessage(endedBy, cancelled) {
    const { client } = this.#session;
    const isWithdrawn = cancelled?.news.some(({ kind }) => kind === "win_withdrawn");
    const stop = cancelled && (isWithdrawn ? "page.news.win_withdrawn" : "page.stopped");
    const { gathering = null } = this.#session.screen.state ?? {};
    const mayWatch = endedBy?.startsWith("seat_") || endedBy === "bad_token";
    this.#mount(this.#message);
    render(this.#message, messageView, {
      why: endedBy ? `error.${endedBy}` : stop,
      watch: mayWatch ? client.id : null,
      gathering,
      resume: isWithdrawn ? cancelled?.rematch_of : null,
      erase: endedBy === "room_damaged" && client.token ? () => client.delete() : undefined,
      forget:
        endedBy?.startsWith("seat_") && client.isShareable ? () => eraseName(client) : undefined,
    });
  }

  /** @param {HTMLElement} view */
  #mount(view) {
    const isNew = this.element.firstChild !== view;
    if (isNew) this.element.replaceChildren(view);
    return isNew;
  }
}

/**
 * @param {object} data
 * @param {string | null} data.why The key of a message. With none, the room is still loading.
 * @param {string | null} data.watch
 * @param {string | null} data.gathering
 * @param {string | null} [data.resume]
 * @param {() => unknown} [data.erase]
 * @param {() => unknown} [data.forget]
 */
function messageView({ why, watch, gathering, resume, erase, forget }) {
  if (!why) return frame(say("page.loading"));
  const choices = html(
    "div",
    { class: "row" },
    link("home", say("page.home"), "#/", resume ? "" : "primary"),
    resume && link("play", say("page.games.playing"), `#/room/${resume}`, "primary"),
    gathering && link("people", say("page.gathering.title"), `#/gathering/${gathering}`),
    watch && link("eye", say("page.watch"), `#/watch/${watch}`),
    erase && button(confirmedAction("trash", "page.delete", erase)),
    forget && button(confirmedAction("trash", "page.erase_name", forget)),
  );
  return frame("Pirámides", html("p", { role: "alert" }, say(why)), choices);
}
