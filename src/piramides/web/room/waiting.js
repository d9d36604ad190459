// The waiting room.

import { Refusal } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { button, field, form } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { recall, remember } from "../core/memory.js";
import { say } from "../core/words.js";
import { houseRules } from "../game/rulebook.js";
import { frame } from "../screens/frame.js";
import { endingActions } from "./actions.js";
import { sharing } from "./sharing.js";

/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomClient } from "./client.js" */

export class Waiting {
  banner = html("div", { class: "banner" });
  element = html("div");
  #joining = html("div");
  #seats = html("ul", { class: "list" });
  #invite = html("section");
  #rest = html("div", { class: "row" });
  /** @type {number | undefined} */
  #openSeats;
  #client;
  #joined;

  /**
   * @param {RoomClient} client
   * @param {() => void} joined
   */
  constructor(client, joined) {
    this.#client = client;
    this.#joined = joined;
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   */
  show(state, narrator) {
    const isGuest = !state.mine.length && !state.is_host;
    renderOnChange(this.element, null, () => {
      const rules = houseRules(state.rules).map((rule) => html("p", { class: "aside" }, rule));
      const players = html(
        "section",
        {},
        this.#joining,
        html("h2", {}, say("page.seats")),
        this.#seats,
        ...rules,
      );
      const columns = html("div", { class: "columns" }, players, this.#invite);
      return [frame(say("page.waiting.title"), this.banner, columns, this.#rest)];
    });
    renderOnChange(this.#joining, isGuest, () => [isGuest && this.#joinForm()]);
    renderOnChange(this.#seats, [state.seats, state.mine], () =>
      state.seats.map((_, seat) => this.#seat(state, narrator, seat)),
    );
    renderOnChange(this.#invite, isGuest, () =>
      isGuest
        ? []
        : [html("h2", {}, say("page.invite.title")), sharing(`#/room/${state.id}`, state.code)],
    );
    renderOnChange(this.#rest, [state.mine, state.is_host], () =>
      endingActions(this.#client, state).map(button),
    );
    const count = state.seats.filter((seat) => seat.kind === "open").length;
    if (count !== this.#openSeats) announce(say("page.waiting.open_seats", { count }));
    this.#openSeats = count;
  }

  #joinForm() {
    const name = html("input", {
      value: recall("name") ?? "",
      maxlength: 40,
      autocomplete: "nickname",
    });
    const run = async () => {
      if (!name.value.trim()) throw new Refusal("no_name", say("page.waiting.need_name"));
      remember("name", name.value);
      await this.#client.join(name.value);
      this.#joined();
    };
    const join = { icon: "play", label: say("page.waiting.join"), run, style: "primary" };
    return form(join, field(say("page.waiting.your_name"), name));
  }

  /**
   * @param {State} state
   * @param {Narrator} narrator
   * @param {number} seat
   */
  #seat(state, narrator, seat) {
    const { kind, level } = state.seats[seat];
    if (kind !== "open") {
      const note = level
        ? say(`level.${level}`)
        : state.mine.includes(seat) && say("page.waiting.here");
      return html(
        "li",
        {},
        icon(level ? "bot" : "person"),
        html("bdi", {}, narrator.name(seat)),
        note && html("small", {}, note),
      );
    }
    const run = () => this.#client.call("seat_a_bot", { seat, level: "normal" });
    return html(
      "li",
      { class: "open" },
      icon("phone"),
      html("span", {}, say("page.waiting.open_seat")),
      state.is_host && button({ icon: "bot", label: say("page.waiting.give_to_bot"), run }),
    );
  }
}
