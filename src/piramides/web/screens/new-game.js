// Choosing the players and the rules.

import { hasServer } from "../backend/index.js";
import { button, form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { playerName, select } from "../core/fields.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatarPicker, spareAvatar } from "../game/avatars.js";
import { GameChoices } from "../game/choices.js";
import { botLabel } from "../game/levels.js";
import { startRoom } from "../room/client.js";
import { frame } from "./frame.js";
import { serverWarning } from "./friends.js";
import { shareTheSetUp } from "./linked-table.js";

/** @typedef {{who: string, name: string, picture: string}} SeatChoice `who` is "human", "open" or a level. */
/**
 * @typedef {object} SeatRows
 * @property {SeatChoice[]} seats
 * @property {boolean} hasPictures
 * @property {(index: number, changes: Partial<SeatChoice>) => void} change
 * @property {(index: number) => void} remove
 * @property {() => void} add
 */

const [FEWEST_SEATS, MOST_SEATS] = [2, 5];

/** @param {string} [kind] "phones" starts with an open seat, and "here" with two people. */
export function newGamePage(kind) {
  return new NewGamePage(kind === "phones" && !hasServer ? "here" : kind);
}

class NewGamePage {
  element = html("div");
  #rows = html("div", { class: "stack" });
  #extras = html("div", { class: "row extras" });
  #choices;
  /** @type {SeatChoice[]} */
  #seats;
  #memoryName;

  /** @param {string} [kind] */
  constructor(kind) {
    const second = kind === "phones" ? "open" : kind ? "human" : setup.usual_level;
    this.#memoryName = kind ? `last-game-${kind === "phones" ? "with-phones" : kind}` : "last-game";
    const last = recall(this.#memoryName);
    this.#choices = new GameChoices(last?.choices, (changes) => {
      if (changes.simple && changes.rules) {
        for (const seat of this.#seats)
          if (seat.who === setup.usual_level) seat.who = setup.childrens_level;
      }
      this.refresh();
    });
    this.#seats = last?.seats ?? [
      { who: "human", name: String(recall("name") ?? ""), picture: setup.avatars[0] },
      { who: second, name: "", picture: setup.avatars[1] },
    ];
    // The last table may have been restored from the installed edition.
    for (const seat of this.#seats) if (seat.who === "open" && !hasServer) seat.who = "human";
    this.refresh();
  }

  refresh() {
    const [rows, extras, seats, choices] = [
      this.#rows,
      this.#extras,
      this.#seats,
      this.#choices.chosen,
    ];
    const game = this.#choices.element;
    render(this.element, layoutView, { rows, game, extras, start: () => this.#start() });
    render(rows, seatsView, {
      seats,
      hasPictures: choices.simple,
      change: (index, changes) => this.#changeSeat(index, changes),
      remove: (index) => this.#removeSeat(index),
      add: () => {
        const picture = spareAvatar(seats.map((seat) => seat.picture));
        seats.push({ who: seats[seats.length - 1].who, name: "", picture });
        this.refresh();
      },
    });
    this.#choices.show(
      seats.length,
      seats.some(({ who }) => who === "open"),
    );
    const share = () =>
      shareTheSetUp(
        seats.map(({ who }) => who),
        choices,
      );
    render(extras, extrasView, { share, isForChildren: choices.simple });
  }

  /**
   * @param {number} index
   * @param {Partial<SeatChoice>} changes
   */
  #changeSeat(index, changes) {
    const seat = this.#seats[index];
    // Two children cannot have one picture, so whoever had it gets the chooser's old one.
    for (const other of this.#seats)
      if (other.picture === changes.picture) other.picture = seat.picture;
    Object.assign(seat, changes);
    if (changes.name === undefined) this.refresh();
  }

  /** @param {number} index */
  #removeSeat(index) {
    this.#seats.splice(index, 1);
    this.refresh();
    // Not another player's button, which a second Enter would press.
    const last = this.#rows.querySelector(".seat-row:last-of-type select");
    if (last instanceof HTMLElement) last.focus();
  }

  async #start() {
    const deck = await this.#choices.picker.cards();
    /** @type {NewSeat[]} */
    const seats = this.#seats.map(({ who, name, picture }) =>
      who === "human" || who === "open"
        ? { kind: who, name, picture }
        : { kind: "bot", level: who },
    );
    remember(this.#memoryName, { seats: this.#seats, choices: this.#choices.chosen });
    if (this.#seats[0].who === "human") remember("name", this.#seats[0].name);
    await startRoom({ seats, deck, ...this.#choices.chosen });
  }
}

/** @param {Record<"rows" | "game" | "extras", HTMLElement> & {start: () => unknown}} data */
function layoutView({ rows, game, extras, start }) {
  const players = html("fieldset", {}, html("legend", {}, say("page.seats")), rows);
  const action = { icon: "play", label: say("page.new.start"), run: start, style: "primary large" };
  const columns = html("div", { class: "columns" }, players, game);
  return frame(say("page.new.title"), form(action, columns), extras);
}

/** @param {{share: () => unknown, isForChildren: boolean}} data */
function extrasView({ share, isForChildren }) {
  return [
    isForChildren && link("learn", say("page.lesson.children.open"), "#/lesson/children"),
    button({ icon: "share", label: say("page.link.set_up"), run: share }),
  ];
}

/** @param {SeatRows} data */
function seatsView(data) {
  const { seats, add } = data;
  const hasGuests = seats.some((seat) => seat.who === "open");
  const disabled = seats.length === MOST_SEATS && say("page.new.seat_count");
  return [
    ...seats.map((_, index) => seatRow(data, index)),
    button({ icon: "plus", label: say("page.new.add"), run: add, disabled }),
    hasGuests && serverWarning(),
    hasGuests && html("p", { class: "aside" }, say("page.new.about_open")),
  ];
}

/**
 * @param {SeatRows} data
 * @param {number} index
 */
function seatRow({ seats, hasPictures, change, remove }, index) {
  const [seat, number] = [seats[index], index + 1];
  const kinds = ["human", ...(hasServer ? ["open"] : []), ...setup.levels];
  const who = select(`who-${index}`, kinds, seat.who, (who) => change(index, { who }), whoLabel);
  who.setAttribute("aria-label", say("name.numbered", { number }));
  const name = playerName(index, seat.name, (name) => change(index, { name }));
  name.enterKeyHint = "next";
  name.addEventListener("keydown", (event) => event.key === "Enter" && toNextName(event, name));
  const removal = button({
    icon: "close",
    label: say("page.new.remove", { number }),
    run: () => remove(index),
    style: "bare",
    disabled: seats.length === FEWEST_SEATS && say("page.new.seat_count"),
  });
  const isPerson = seat.who === "human";
  const taken = seats.filter((other) => other.who === "human").map((other) => other.picture);
  const choose = (/** @type {string} */ picture) => change(index, { picture });
  const picker =
    isPerson &&
    hasPictures &&
    avatarPicker(say("page.new.picture_of", { number }), seat.picture, taken, choose);
  return html("div", { class: "seat-row" }, who, isPerson && name, removal, picker);
}

/** @param {string} who */
function whoLabel(who) {
  return setup.levels.includes(who) ? botLabel(who) : say(`page.new.who.${who}`);
}

/**
 * Moves on from a name, where Enter would otherwise start the game.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} name
 */
function toNextName(event, name) {
  event.preventDefault();
  const stops = [...(name.closest(".stack")?.querySelectorAll('input, [data-key="plus"]') ?? [])];
  /** @type {HTMLElement} */ (stops[stops.indexOf(name) + 1]).focus();
}
