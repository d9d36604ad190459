// The organiser's part of a gathering's page.

import { ignoring } from "../backend/index.js";
import {
  button,
  buttons,
  closeDialogs,
  confirmedAction,
  dialog,
  field,
  form,
  link,
} from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, section } from "../core/fields.js";
import { download, today } from "../core/files.js";
import { randomText } from "../core/random.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";
import { sharing } from "../room/sharing.js";
import { forgetGame } from "../store/games.js";
import { roundActions } from "./rounds.js";
import { progress, tableCard } from "./views.js";

/** @import { GatheringClient } from "./client.js" */

const SECRET_LENGTH = 32;

export class Organising {
  element = html("div", { class: "columns" });
  #parts = {
    round: html("div", { class: "stack" }),
    tables: html("ol", { class: "table-cards" }),
    people: html("section"),
    invite: html("div"),
    settings: html("div", { class: "stack" }),
  };
  #client;

  /** @param {GatheringClient} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {GatheringState} state */
  show(state) {
    const [client, parts] = [this.#client, this.#parts];
    const { id, code, members, tables, is_open, shows_standings } = state;
    render(this.element, layoutView, parts);
    const count = tables.filter(({ has_ended }) => !has_ended).length;
    const note = state.is_time_called && count ? say("page.gathering.overtime", { count }) : "";
    render(parts.round, roundView, {
      line: progress(state),
      note,
      actions: roundActions(client, state),
    });
    render(parts.tables, tablesView, { tables, shows_standings });
    render(parts.people, peopleView, {
      members,
      waiting: waitingIn(state),
      open: (member) => this.#openMember(member),
    });
    render(parts.invite, inviteView, is_open && { id, code, isFolded: state.round > 0 });
    const save = async () =>
      download(await client.call("get_the_standings"), `piramides-${today()}.xlsx`);
    const screenLabel = say("page.gathering.screen_link");
    render(parts.settings, settingsView, {
      id,
      switches: { is_open, shows_standings },
      flip: (changes) => client.act("switch_the_gathering", changes),
      actions: [
        {
          icon: "share",
          label: screenLabel,
          run: () => dialog(screenLabel, sharing(`#/screen/${id}`)),
        },
        { icon: "download", label: say("page.gathering.download"), run: save },
        confirmedAction("trash", "page.gathering.delete", () => this.#delete(state)),
      ],
    });
  }

  /** @param {Member} chosen */
  #openMember({ member: number, name, attendance }) {
    const [client, member] = [this.#client, Number(number)];
    const input = html("input", { value: name, maxlength: 40, autocomplete: "off" });
    /** @type {(work: () => Promise<unknown>) => () => Promise<void>} */
    const thenClose = (work) => () => work().then(closeDialogs);
    const rename = thenClose(() => client.act("rename_a_member", { member, name: input.value }));
    const readmit = thenClose(() => client.act("readmit_a_member", { member }));
    const remove = () => client.act("remove_a_member", { member });
    const move = async () => {
      const secret = randomText(SECRET_LENGTH);
      await client.act("offer_a_place", { member, secret });
      const about = html("p", {}, say("page.gathering.move_about", { name }));
      dialog(name, about, sharing(`#/gathering/${client.id}/${secret}`));
    };
    const isRemoved = attendance === "removed";
    dialog(
      name,
      form(
        { icon: "pencil", label: say("page.gathering.rename"), run: rename },
        field(say("page.new.name"), input),
      ),
      attendance !== "in" &&
        button({ icon: "person", label: say("page.gathering.readmit"), run: readmit }),
      !isRemoved && button({ icon: "phone", label: say("page.gathering.move"), run: move }),
      !isRemoved && button(confirmedAction("close", "page.gathering.remove", remove, { name })),
    );
  }

  /** @param {GatheringState} state */
  async #delete({ id }) {
    await this.#client.call("delete_the_gathering").catch(ignoring("no_such_gathering"));
    await forgetGame(id);
    location.hash = "#/";
  }
}

/** @param {Record<"round" | "tables" | "people" | "invite" | "settings", HTMLElement>} parts */
function layoutView({ round, tables, people, invite, settings }) {
  return [
    html("div", { class: "stack" }, round, tables, invite),
    html(
      "div",
      { class: "stack" },
      people,
      html("h2", {}, say("page.gathering.settings")),
      settings,
    ),
  ];
}

/** @param {{line: string, note: string, actions: Action[]}} data */
function roundView({ line, note, actions }) {
  return [
    line && html("h2", {}, line),
    note && html("p", { class: "ruling" }, note),
    ...buttons(actions),
  ];
}

/** @param {{tables: RoundTable[], shows_standings: boolean}} data */
function tablesView({ tables, shows_standings }) {
  const unscored = (/** @type {Sitter} */ one) => ({ ...one, goals: null, has_won: false });
  return tables
    .map((table) => (shows_standings ? table : { ...table, sitters: table.sitters.map(unscored) }))
    .map(tableCard);
}

/** @param {GatheringState} state Lists those who came too late for the round under way. */
function waitingIn({ members, tables }) {
  if (tables.every(({ has_ended }) => has_ended)) return [];
  return members
    .filter(({ member, has_a_table }) => member !== null && !has_a_table)
    .map(({ member }) => member);
}

/** @param {{members: Member[], waiting: (number | null)[], open: (member: Member) => void}} data */
function peopleView({ members, waiting, open }) {
  const count = members.filter(({ attendance }) => attendance === "in").length;
  const chips = members.map((member) => {
    const { name, picture, attendance } = member;
    const attributes = { class: `button ${attendance}`, "data-key": `member-${member.member}` };
    const why = attendance === "in" ? waiting.includes(member.member) && "waiting" : attendance;
    const note = why && html("small", {}, say(`page.gathering.attendance.${why}`));
    return html(
      "button",
      { ...attributes, onclick: () => open(member) },
      avatar(picture),
      html("bdi", {}, name),
      note,
    );
  });
  return [
    html("h2", {}, say("page.gathering.people", { count })),
    html("div", { class: "row chips" }, ...chips),
  ];
}

/** @param {{id: string, code: string | null, isFolded: boolean}} data */
function inviteView(data) {
  const invitation = sharing(`#/gathering/${data.id}`, data.code);
  return data.isFolded ? section("invite", say("page.invite.title"), invitation) : invitation;
}

/**
 * @param {object} data
 * @param {string} data.id
 * @param {{is_open: boolean, shows_standings: boolean}} data.switches
 * @param {(changes: SwitchTheGathering) => unknown} data.flip
 * @param {Action[]} data.actions
 */
function settingsView({ id, switches, flip, actions }) {
  return [
    checkbox("door", say("page.gathering.door"), switches.is_open, (is_open) => flip({ is_open })),
    checkbox(
      "standings",
      say("page.gathering.show_standings"),
      switches.shows_standings,
      (shows_standings) => flip({ shows_standings }),
    ),
    link("screen", say("page.screen.use"), `#/screen/${id}`),
    ...buttons(actions),
  ];
}
