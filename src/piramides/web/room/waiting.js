// The waiting room, for a new game and for a rematch.

import { Refusal } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, buttons, closing, confirmed, dialog, field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar, avatarPicker, spareAvatar } from "../game/avatars.js";
import { botLabel } from "../game/levels.js";
import { tableNotes } from "../game/rulebook.js";
import { frame } from "../screens/frame.js";
import { bigScreen, endingActions, hostVotes, leave } from "./actions.js";
import { removePlayer, renaming } from "./players.js";
import { runningScore } from "./prompts.js";
import { awaySeats } from "./selectors.js";
import { sharing } from "./sharing.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */
/** @typedef {Record<"joining" | "seats" | "invite" | "rest", HTMLElement>} Parts */
/**
 * @typedef {object} SeatRow
 * @property {string} name
 * @property {string} picture An open seat has none.
 * @property {string} note
 * @property {boolean} isEmpty
 * @property {Action[]} actions
 */

export class Waiting {
  element = html("div");
  /** @type {Parts} */
  #parts = {
    joining: html("div", { class: "joining" }),
    seats: html("ul", { class: "list" }),
    invite: html("section"),
    rest: html("div", { class: "row" }),
  };
  #name = html("input", { value: recall("name") ?? "", maxlength: 40, autocomplete: "nickname" });
  #pictures = html("div");
  #picture = "";
  /** @type {number | undefined} */
  #openSeats;
  #session;

  /** @param {RoomSession} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const [session, parts, { id, seats, mine, rules, code }] = [this.#session, this.#parts, state];
    const isGuest = !mine.length && !state.is_host;
    const count = seats.filter((seat) => seat.kind === "open").length;
    render(this.element, layoutView, {
      parts,
      rules,
      seconds: state.options.turn_seconds,
      score: runningScore(session.screen, narrator),
      isRematch: Boolean(state.rematch_of),
    });
    if (isGuest && count) {
      this.#drawJoinForm(state);
    } else if (mine.some((seat) => seats[seat].invited)) {
      const accept = () => session.act("accept_a_rematch", {});
      render(parts.joining, offerView, { accept, decline: () => leave(session) });
    } else {
      render(parts.joining, fullView, isGuest);
    }
    const rows = seats.map((_, seat) => this.#row(state, narrator, seat));
    render(parts.seats, seatsView, rows);
    const invites = !isGuest && count > 0 && session.client.isShareable;
    render(parts.invite, inviteView, invites && { id, code });
    render(parts.rest, buttons, [
      bigScreen(session, state),
      ...hostVotes(session, state),
      ...endingActions(session, state),
    ]);
    if (count && count !== this.#openSeats) announce(say("page.waiting.open_seats", { count }));
    this.#openSeats = count;
  }

  /** @param {State} state */
  #drawJoinForm({ seats, options }) {
    const [name, taken] = [this.#name, seats.map((seat) => seat.picture)];
    if (options.simple && [...taken, ""].includes(this.#picture))
      this.#picture = spareAvatar(taken);
    const choose = (/** @type {string} */ picture) => (this.#picture = picture);
    render(this.#pictures, picturesView, { chosen: this.#picture, taken, choose });
    const join = async () => {
      // A child who cannot write is known by the picture.
      if (!name.value.trim() && !this.#picture)
        throw new Refusal("no_name", say("page.waiting.need_name"));
      remember("name", name.value);
      await this.#session.client.join(name.value, this.#picture);
    };
    render(this.#parts.joining, joinView, {
      name,
      join,
      pictures: options.simple && this.#pictures,
    });
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @param {number} seat
   * @returns {SeatRow}
   */
  #row(state, narrator, seat) {
    const [session, { kind, level, invited, picture }] = [this.#session, state.seats[seat]];
    const [isMine, isAway] = [state.mine, awaySeats(session.screen)].map((all) =>
      all.includes(seat),
    );
    const run = () => this.#seatABot(state, seat);
    const canFill = state.is_host && state.kind === "table" && (kind === "open" || invited);
    /** @type {Action[]} */
    const actions = canFill ? [{ icon: "bot", label: say("page.waiting.give_to_bot"), run }] : [];
    if (kind === "open") {
      const name = say("page.waiting.open_seat");
      return { name, picture: "", note: "", isEmpty: true, actions };
    }
    if (isMine) actions.push({ ...renaming(session, state, seat), style: "bare" });
    else if (state.is_host) actions.push(this.#freeing(seat, narrator.name(seat), Boolean(level)));
    const key = invited
      ? "page.waiting.not_answered"
      : isAway
        ? "page.seat.away"
        : isMine && "page.waiting.here";
    return {
      name: narrator.labels(seat)[0],
      picture,
      note: level ? say(`level.${level}`) : key ? say(key) : "",
      isEmpty: isAway || invited,
      actions,
    };
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {boolean} isBot
   */
  #freeing(seat, name, isBot) {
    const label = say("page.free_seat.label", { name });
    const action = { icon: "close", label, run: () => removePlayer(this.#session, seat) };
    return {
      ...(isBot ? action : confirmed(action, say("page.free_seat.warning", { name }))),
      style: "bare",
    };
  }

  /**
   * Asks for its level, except in a children's game, which gets the gentlest.
   * @param {State} state
   * @param {number} seat
   */
  #seatABot({ options }, seat) {
    const seatLevel = (/** @type {string} */ level) =>
      this.#session.act("seat_a_bot", { seat, level });
    if (options.simple) return seatLevel(setup.childrens_level);
    const choices = setup.levels.map((level) =>
      button(closing({ icon: "bot", label: botLabel(level), run: () => seatLevel(level) })),
    );
    dialog(say("page.waiting.give_to_bot"), ...choices);
  }
}

/** @param {{parts: Parts, rules: Rules, seconds: number | null, score: string, isRematch: boolean}} data */
function layoutView({ parts, rules, seconds, score, isRematch }) {
  const heading = html("h2", {}, say("page.seats"));
  const players = html(
    "section",
    {},
    parts.joining,
    heading,
    parts.seats,
    score && html("p", { class: "running-score" }, score),
    ...tableNotes(rules, seconds),
  );
  const columns = html("div", { class: "columns" }, players, parts.invite);
  return frame(say(isRematch ? "page.rematch" : "page.waiting.title"), columns, parts.rest);
}

/** @param {{name: HTMLElement, pictures: HTMLElement | false, join: () => unknown}} data */
function joinView({ name, pictures, join }) {
  const action = { icon: "play", label: say("page.waiting.join"), run: join, style: "primary" };
  return form(action, field(say("page.waiting.your_name"), name), pictures);
}

/** @param {{chosen: string, taken: string[], choose: (picture: string) => void}} data */
function picturesView({ chosen, taken, choose }) {
  return avatarPicker(say("page.picture"), chosen, taken, choose);
}

/** @param {Record<"accept" | "decline", () => unknown>} data */
function offerView({ accept, decline }) {
  const choices = buttons([
    { icon: "check", label: say("page.rematch_accept"), run: accept, style: "primary" },
    { icon: "close", label: say("page.rematch_decline"), run: decline },
  ]);
  return [html("p", {}, say("page.waiting.invited")), html("div", { class: "row" }, ...choices)];
}

function fullView() {
  return html("p", {}, say("error.room_full"));
}

/** @param {{id: string, code: string | null}} room */
function inviteView(room) {
  return [html("h2", {}, say("page.invite.title")), sharing(`#/room/${room.id}`, room.code)];
}

/** @param {SeatRow[]} rows */
function seatsView(rows) {
  return rows.map(({ name, picture, note, isEmpty, actions }) =>
    html(
      "li",
      { class: isEmpty ? "open" : "" },
      picture ? avatar(picture) : icon("phone"),
      html("span", {}, html("bdi", {}, name), note && html("small", {}, note)),
      ...buttons(actions),
    ),
  );
}
