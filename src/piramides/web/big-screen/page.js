// A screen that a whole room reads. It sends no token when it looks, so it is told no secret.

import { every } from "../core/clock.js";
import { buttons, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { keepAwake } from "../core/wake-lock.js";
import { say } from "../core/words.js";
import { GatheringClient } from "../gathering/client.js";
import { roundActions } from "../gathering/rounds.js";
import { progress } from "../gathering/views.js";
import { publicAddress, spaced } from "../room/sharing.js";
import { isGathering } from "../store/formats.js";
import { OneTable } from "./one-table.js";
import { joiningView, podiumView, standingsPage, tablesPage } from "./views.js";

const MS_ON_A_PAGE = 8000;

/** @param {string} id A gathering's, or a room's. */
export function bigScreenPage(id) {
  return new BigScreen(id);
}

class BigScreen {
  #title = html("h1", { tabindex: -1 });
  #controls = html("div", { class: "row" });
  #body = html("div", { class: "screen-body" });
  element = html(
    "div",
    { class: "screen" },
    html("header", {}, this.#title, this.#controls),
    this.#body,
  );
  #leaving = new AbortController();
  #address = "";
  #trouble = "";
  /** Lists that do not fit take turns. */
  #turn = 0;
  /** @type {GatheringClient | undefined} */
  #client;
  /** @type {GatheringState | undefined} */
  #state;
  #isOrganiser = false;
  /** @type {OneTable | undefined} */
  #table;

  /** @param {string} id */
  constructor(id) {
    const { signal } = this.#leaving;
    document.documentElement.classList.add("big-screen");
    keepAwake(true);
    this.#title.textContent = "Pirámides";
    addEventListener("resize", () => this.refresh(), { signal });
    every(MS_ON_A_PAGE, () => this.#nextPage(), signal);
    this.#findTheAddress();
    if (isGathering(id)) this.#follow(new GatheringClient(id, true));
    else this.#watch(id);
  }

  leave() {
    this.#leaving.abort();
    this.#table?.close();
    document.documentElement.classList.remove("big-screen");
    keepAwake(false);
  }

  refresh() {
    if (this.#leaving.signal.aborted) return;
    const [state, table] = [this.#state, this.#table];
    const trouble = this.#trouble || table?.trouble();
    const isOwn = !this.#client || this.#isOrganiser;
    const back = isOwn && (state ? `#/gathering/${state.id}` : `#/room/${table?.room}`);
    const actions =
      this.#client && state && this.#isOrganiser ? roundActions(this.#client, state) : [];
    render(this.#controls, controlsView, {
      actions,
      back,
      code: state?.is_open && state.round ? state.code : null,
    });
    if (trouble) return render(this.#body, troubleView, trouble);
    if (state) return this.#showTheGathering(state);
    const room = table?.state;
    if (!table || !room) return;
    this.#title.textContent = table.heading();
    if (room.status !== "waiting") return this.#showTheTable(table);
    const people = table.people();
    const free = room.seats.filter(({ kind }) => kind === "open").length;
    const route = free ? `#/room/${room.id}` : "";
    render(this.#body, joiningView, {
      address: this.#address,
      route,
      code: room.code,
      people,
      free,
    });
  }

  /** @param {GatheringState} state */
  #showTheGathering(state) {
    const { id, code, round, tables, standings, is_open, is_finished } = state;
    const people = state.members.filter(({ attendance }) => attendance === "in");
    const [turn, isPlaying] = [this.#turn, tables.some(({ has_ended }) => !has_ended)];
    const size = { width: (100 * innerWidth) / innerHeight };
    const heading =
      tables.length > 1 ? progress(state) : say("page.gathering.round", { number: round });
    this.#title.textContent = round && !is_finished ? heading : "Pirámides";
    if (is_finished) return render(this.#body, podiumView, { standings, people });
    if (!round) {
      const route = is_open ? `#/gathering/${id}` : "";
      return render(this.#body, joiningView, { address: this.#address, route, code, people });
    }
    // Between rounds, the standings take every other turn.
    const alternates = !isPlaying && standings.length > 0;
    const page = alternates ? Math.floor(turn / 2) : turn;
    if (alternates && turn % 2)
      return render(this.#body, standingsPage, { standings, page, ...size });
    if (this.#table) return this.#showTheTable(this.#table);
    render(this.#body, tablesPage, { tables, page, ...size });
  }

  /** @param {OneTable} table */
  #showTheTable(table) {
    render(this.#body, tableView, { element: table.element, room: table.room });
    table.draw();
  }

  /** @param {GatheringClient} client */
  async #follow(client) {
    this.#client = client;
    /** @param {GatheringState} state */
    const show = (state) => {
      const isPlaying = (/** @type {GatheringState | undefined} */ one) =>
        one?.tables.some(({ has_ended }) => !has_ended);
      if (isPlaying(state) !== isPlaying(this.#state)) this.#turn = 0;
      [this.#state, this.#trouble] = [state, ""];
      this.#watch(state.tables.length === 1 ? state.tables[0].room : undefined);
      this.refresh();
    };
    /** @param {Error} refusal */
    const refused = ({ message }) => {
      this.#trouble = message;
      this.refresh();
    };
    client.follow(show, refused, this.#leaving.signal);
    const own = client.token && (await client.call("get_the_gathering").catch(() => undefined));
    this.#isOrganiser = Boolean(own && own.is_organiser);
    this.refresh();
  }

  /** @param {string | undefined} room */
  #watch(room) {
    if (room === this.#table?.room) return;
    this.#table?.close();
    const changed = () => {
      const rematch = this.#table?.state?.rematch;
      const calledOff =
        this.#table?.state?.status === "closed" &&
        !this.#table.state.ending &&
        this.#table.state.rematch_of;
      if (rematch || calledOff) location.replace(`#/screen/${rematch || calledOff}`);
      else this.refresh();
    };
    this.#table = room ? new OneTable(room, changed) : undefined;
  }

  #nextPage() {
    this.#turn++;
    if (!this.#state?.round) this.#findTheAddress();
    this.refresh();
  }

  async #findTheAddress() {
    this.#address = await publicAddress();
    this.refresh();
  }
}

/** @param {{actions: Action[], back: string | false, code: string | null}} data */
function controlsView({ actions, back, code }) {
  return [
    code && html("b", {}, say("page.screen.late", { code: spaced(code) })),
    ...buttons(actions),
    back && link("menu", say("page.screen.controls"), back, "bare"),
  ];
}

/** @param {{element: HTMLElement, room: string}} data */
function tableView({ element }) {
  return element;
}

/** @param {string} text */
function troubleView(text) {
  return html(
    "div",
    { class: "podium-screen" },
    html("h2", {}, text),
    link("home", say("page.home"), "#/"),
  );
}
