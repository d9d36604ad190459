// The waiting room, for a new game and for a rematch.

import { Refusal, capabilities } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, confirmed, dialog, closeDialogs, field, form } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { recall, remember } from "../core/memory.js";
import { botLabel } from "../game/levels.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar, avatarPicker, spareAvatar } from "../game/avatars.js";
import { houseRules } from "../game/rulebook.js";
import { frame } from "../screens/frame.js";
import { endingActions, leave } from "./actions.js";
import { removePlayer, renaming } from "./players.js";
import { awaySeats } from "./selectors.js";
import { sharing } from "./sharing.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

export class Waiting {
  element = html("div");
  #joining = html("div", { class: "joining" });
  #seats = html("ul", { class: "list" });
  #invite = html("section");
  #rest = html("div", { class: "row" });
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
    const { seats, mine, is_host } = state;
    const isGuest = !mine.length && !is_host;
    const isInvited = mine.some((seat) => seats[seat].invited);
    const count = seats.filter((seat) => seat.kind === "open").length;
    const away = awaySeats(this.#session.screen);
    renderOnChange(this.element, null, () => {
      const rules = houseRules(state.rules).map((rule) => html("p", { class: "aside" }, rule));
      const heading = html("h2", {}, say("page.seats"));
      const players = html("section", {}, this.#joining, heading, this.#seats, ...rules);
      const columns = html("div", { class: "columns" }, players, this.#invite);
      return [
        frame(say(state.rematch_of ? "page.rematch" : "page.waiting.title"), columns, this.#rest),
      ];
    });
    renderOnChange(this.#joining, [isGuest, isInvited, count > 0], () => {
      if (isInvited) return this.#offer();
      if (!isGuest) return [];
      return [count ? this.#joinForm(state) : html("p", {}, say("error.room_full"))];
    });
    renderOnChange(this.#seats, [seats, mine, is_host, away], () =>
      seats.map((_, seat) => this.#seat(state, narrator, seat, away.includes(seat))),
    );
    const invites = !isGuest && count > 0 && capabilities.otherDevices;
    renderOnChange(this.#invite, invites, () =>
      invites
        ? [html("h2", {}, say("page.invite.title")), sharing(`#/room/${state.id}`, state.code)]
        : [],
    );
    renderOnChange(this.#rest, [mine, is_host, isInvited], () =>
      endingActions(this.#session, state).map(button),
    );
    if (count && count !== this.#openSeats) announce(say("page.waiting.open_seats", { count }));
    this.#openSeats = count;
  }

  #offer() {
    const session = this.#session;
    const accept = () => session.act("accept_a_rematch");
    const choices = [
      button({ icon: "check", label: say("page.rematch_accept"), run: accept, style: "primary" }),
      button({ icon: "close", label: say("page.rematch_decline"), run: () => leave(session) }),
    ];
    return [html("p", {}, say("page.waiting.invited")), html("div", { class: "row" }, ...choices)];
  }

  /** @param {State} state */
  #joinForm({ seats, options }) {
    const name = html("input", {
      value: recall("name") ?? "",
      maxlength: 40,
      autocomplete: "nickname",
    });
    const taken = seats.map((seat) => seat.picture);
    let picture = options.simple ? spareAvatar(taken) : "";
    const run = async () => {
      // A child who cannot write is known by the picture.
      if (!name.value.trim() && !picture)
        throw new Refusal("no_name", say("page.waiting.need_name"));
      remember("name", name.value);
      await this.#session.client.join(name.value, picture);
      this.#session.checkToken();
    };
    const join = { icon: "play", label: say("page.waiting.join"), run, style: "primary" };
    const picker =
      options.simple && avatarPicker(say("page.picture"), picture, taken, (one) => (picture = one));
    return form(join, field(say("page.waiting.your_name"), name), picker);
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @param {number} seat
   * @param {boolean} isAway
   */
  #seat(state, narrator, seat, isAway) {
    const session = this.#session;
    const { kind, level, invited } = state.seats[seat];
    const isMine = state.mine.includes(seat);
    const canFill = state.is_host && state.takes_bots && (kind === "open" || invited);
    const bot =
      canFill &&
      button({
        icon: "bot",
        label: say("page.waiting.give_to_bot"),
        run: () => this.#seatABot(state, seat),
      });
    if (kind === "open") {
      return html(
        "li",
        { class: "open" },
        icon("phone"),
        html("span", {}, say("page.waiting.open_seat")),
        bot,
      );
    }
    const name = narrator.name(seat);
    const key = invited
      ? "page.waiting.not_answered"
      : isAway
        ? "page.seat.away"
        : isMine && "page.waiting.here";
    const note = level ? say(`level.${level}`) : key && say(key);
    const freeing = {
      icon: "close",
      label: say("page.free_seat.label", { name }),
      run: () => removePlayer(session, seat),
    };
    const free = level
      ? freeing.run
      : () => confirmed(freeing, say("page.free_seat.warning", { name }));
    return html(
      "li",
      { class: isAway || invited ? "open" : "" },
      state.options.simple
        ? avatar(narrator.picture(seat))
        : icon(level ? "bot" : isAway ? "moon" : "person"),
      html("span", {}, html("bdi", {}, narrator.fullName(seat)), note && html("small", {}, note)),
      bot,
      isMine && button({ ...renaming(session, state, seat), style: "bare" }),
      state.is_host && !isMine && button({ ...freeing, run: free, style: "bare" }),
    );
  }

  /**
   * Asks for its level, except in a children's game, which gets the gentlest.
   * @param {State} state
   * @param {number} seat
   */
  #seatABot({ options }, seat) {
    const seatLevel = (/** @type {string} */ level) => {
      closeDialogs();
      return this.#session.act("seat_a_bot", { seat, level });
    };
    if (options.simple) return seatLevel(setup.childrens_level);
    const choices = setup.levels.map((level) =>
      button({ icon: "bot", label: botLabel(level), run: () => seatLevel(level) }),
    );
    dialog(say("page.waiting.give_to_bot"), ...choices);
  }
}
