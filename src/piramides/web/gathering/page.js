// A gathering, for someone who is joining it, a member, or its organiser.

import { Refusal } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import {
  button,
  buttons,
  closeDialogs,
  confirmedAction,
  dialog,
  field,
  form,
  link,
  refreshDialog,
} from "../core/controls.js";
import { html } from "../core/elements.js";
import { section } from "../core/fields.js";
import { render } from "../core/render.js";
import { keepAwake } from "../core/wake-lock.js";
import { say } from "../core/words.js";
import { avatar, avatarPicker } from "../game/avatars.js";
import { rulesAction } from "../game/menu.js";
import { eraseName } from "../room/players.js";
import { watchTheTunnel } from "../room/tunnel.js";
import { frame } from "../screens/frame.js";
import { GatheringClient } from "./client.js";
import { Organising } from "./organising.js";
import { progress, standingsView } from "./views.js";

/**
 * @param {string} id
 * @param {string} [secret] That of a link which moves a member to this device.
 */
export function gatheringPage(id, secret) {
  return new GatheringPage(new GatheringClient(id), secret);
}

class GatheringPage {
  element = html("div");
  #parts = {
    own: html("div", { class: "stack" }),
    standings: html("section"),
    rest: html("div", { class: "row" }),
  };
  #leaving = new AbortController();
  /** @type {GatheringState | undefined} */
  #state;
  /** @type {Refusal | undefined} */
  #refusal;
  #client;
  #secret;
  #organising;

  /**
   * @param {GatheringClient} client
   * @param {string} [secret]
   */
  constructor(client, secret) {
    this.#client = client;
    this.#secret = secret;
    this.#organising = new Organising(client);
    const { signal } = this.#leaving;
    const refused = (/** @type {Refusal} */ refusal) => {
      this.#refusal = refusal;
      this.refresh();
    };
    client.follow((state) => this.#show(state), refused, signal);
    watchTheTunnel(() => {}, signal);
    keepAwake(true);
    this.refresh();
  }

  leave() {
    this.#leaving.abort();
    keepAwake(false);
  }

  refresh() {
    const [client, state, parts, refusal] = [this.#client, this.#state, this.#parts, this.#refusal];
    const isKnown = Boolean(state?.is_organiser || state?.mine.length) && !refusal;
    if (this.#secret && !isKnown && (state || refusal?.code.startsWith("place_")))
      return render(this.element, claimView, () => this.#claim());
    if (refusal) {
      const erase = refusal.code.startsWith("place_") ? () => eraseName(client) : undefined;
      return render(this.element, messageView, { text: refusal.message, erase });
    }
    if (!state) return render(this.element, messageView, { text: say("page.loading") });
    render(this.element, layoutView, { ...parts, organising: this.#organising.element });
    const own = state.members.filter(({ member }) => state.mine.includes(Number(member)));
    const join = (/** @type {string} */ name, /** @type {string} */ picture) =>
      client.enter("join_a_gathering", { name, picture });
    if (isKnown) {
      const table = state.tables.find(({ room, has_ended }) => room === state.room && !has_ended);
      const isOver = state.is_finished;
      const news = state.is_organiser ? "" : progress(state);
      render(parts.own, ownView, own.length && { own, table: table?.room, isOver, news });
    } else render(parts.own, joinView, { isOpen: state.is_open, join });
    if (state.is_organiser) this.#organising.show(state);
    const { standings, mine } = state;
    const hasScores = isKnown && standings.some(({ wins, goals }) => wins + goals);
    const isFolded = !state.shows_standings; // The organiser's page may be on the projector.
    render(parts.standings, scoresView, hasScores && { standings, mine, isFolded });
    render(parts.rest, buttons, isKnown && this.#actions(state, own));
    refreshDialog();
  }

  /** @param {GatheringState} state */
  async #show(state) {
    if (this.#state && progress(state) !== progress(this.#state)) announce(progress(state));
    [this.#state, this.#refusal] = [state, undefined];
    this.refresh();
    await this.#client.goToANewTable(state);
  }

  async #claim() {
    const secret = String(this.#secret);
    history.replaceState(history.state, "", `#/gathering/${this.#client.id}`);
    await this.#client.enter("claim_a_place", { secret });
    this.#secret = undefined;
  }

  /**
   * @param {GatheringState} state
   * @param {Member[]} own
   * @returns {Action[]}
   */
  #actions({ is_finished, is_organiser, is_open, rules }, own) {
    const client = this.#client;
    const label = say(own.length ? "page.gathering.add" : "page.gathering.play_too");
    /** @type {(name: string, picture: string) => Promise<void>} */
    const join = async (name, picture) => {
      await client.act("add_a_member", { name, picture, already: own.length });
      closeDialogs();
    };
    const add = {
      icon: "plus",
      label,
      run: () => dialog(label, joinView({ isOpen: true, join })),
    };
    const attend = (/** @type {boolean} */ is_here) => () => client.act("attend", { is_here });
    const attendance = own.some((one) => one.attendance === "in")
      ? confirmedAction("leave", "page.gathering.leave", attend(false))
      : {
          icon: "person",
          label: say("page.gathering.come_back"),
          run: attend(true),
          style: "primary",
        };
    const erase = confirmedAction("trash", "page.erase_name", () => eraseName(client));
    if (is_finished) return own.length ? [erase] : [];
    const mayAdd = own.length < 2 && (is_open || is_organiser);
    return [...(mayAdd ? [add] : []), ...(own.length ? [rulesAction(rules), attendance] : [])];
  }
}

/** @param {Record<"own" | "organising" | "standings" | "rest", HTMLElement>} parts */
function layoutView({ own, organising, standings, rest }) {
  const page = frame(say("page.gathering.title"), own, organising, standings, rest);
  page.classList.add("gathering");
  return page;
}

/** @param {{standings: Standing[], mine: number[], isFolded: boolean}} data */
function scoresView(data) {
  const table = standingsView(data);
  return data.isFolded
    ? section("standings", say("page.gathering.hidden_standings"), table)
    : table;
}

/** @param {{text: string, erase?: () => unknown}} data */
function messageView({ text, erase }) {
  const erasing = erase && button(confirmedAction("trash", "page.erase_name", erase));
  return frame(say("page.gathering.title"), html("p", { role: "status" }, text), erasing);
}

/**
 * Asks for a tap, so that a chat's preview cannot use the link up.
 * @param {() => unknown} run
 */
function claimView(run) {
  const action = { icon: "play", label: say("page.gathering.claim"), run, style: "primary large" };
  const about = html("p", {}, say("page.gathering.claim_about"));
  return frame(say("page.gathering.title"), form(action, about));
}

/** @param {{isOpen: boolean, join: (name: string, picture: string) => Promise<void>}} data */
function joinView({ isOpen, join }) {
  if (!isOpen) return html("p", { class: "banner" }, say("error.door_closed"));
  const name = html("input", { maxlength: 40, autocomplete: "nickname" });
  let picture = "";
  const run = () => {
    const given = name.value.trim() || (picture && say(`avatar.${picture}`));
    if (given) return join(given, picture);
    throw new Refusal("no_name", say("page.gathering.need_name"));
  };
  const action = { icon: "play", label: say("page.gathering.join"), run, style: "primary large" };
  const animals = avatarPicker(say("page.picture"), "", [], (chosen) => (picture = chosen));
  animals.classList.add("large");
  return form(action, field(say("page.gathering.name_or_animal"), name), animals);
}

/** @param {{own: Member[], table?: string, isOver: boolean, news: string}} data */
function ownView({ own, table, isOver, news }) {
  const faces = own.map(({ name, picture }) =>
    html("span", {}, avatar(picture), html("bdi", {}, name)),
  );
  const isHere = own.some(({ attendance }) => attendance === "in");
  const line = say(`page.gathering.${isOver ? "is_over" : isHere ? "is_in" : "has_left"}`);
  return [
    html("div", { class: "own-faces" }, ...faces),
    table
      ? link("play", say("page.gathering.to_table"), `#/room/${table}`, "primary large")
      : html("p", { class: "centred" }, line),
    news && !isOver && html("p", { class: "centred aside" }, news),
  ];
}
