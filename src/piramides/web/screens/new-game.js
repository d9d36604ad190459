// Choosing the players and the rules.

import { hasServer } from "../backend/index.js";
import { button, field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, playerName, section, select } from "../core/fields.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { duration, say } from "../core/words.js";
import { DeckPicker } from "../decks/picker.js";
import { avatarPicker, spareAvatar } from "../game/avatars.js";
import { houseRuleFields, rulesWith, tenMinutes } from "../game/house-rules.js";
import { botLabel } from "../game/levels.js";
import { startRoom } from "../room/client.js";
import { frame } from "./frame.js";

/** @typedef {{who: string, name: string, picture: string}} SeatChoice `who` is "human", "open" or a level. */
/** @typedef {{rules: Rules, open_hands: boolean, simple: boolean, hints: boolean, turn_seconds: number | null}} Choices */
/** @typedef {{choices: Choices, choose: (changes: Partial<Choices>) => void}} Choosing */
/**
 * @typedef {object} SeatRows
 * @property {SeatChoice[]} seats
 * @property {boolean} hasPictures
 * @property {(index: number, changes: Partial<SeatChoice>) => void} change
 * @property {(index: number) => void} remove
 * @property {() => void} add
 */

const [FEWEST_SEATS, MOST_SEATS] = [2, 5];
const DAY = 24 * 60 * 60;
const CLOCKS = [null, 30, 60, 120];
const CLOCKS_OVER_DAYS = [DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const OPTIONS = /** @type {const} */ (["open_hands", "simple", "hints"]);

/**
 * Hints are a matter of manners, which no preset settles.
 * @param {number} players
 */
function presets(players) {
  const children = rulesWith({ goals: 2, claim: "standing", start: "loose" });
  return {
    full: { rules: rulesWith(), open_hands: false, simple: false },
    short: { rules: rulesWith({ goals: 3 }), open_hands: false, simple: false },
    ten_minutes: { rules: tenMinutes(players), open_hands: false, simple: false },
    children: { rules: children, open_hands: true, simple: true },
  };
}

/** @param {string} [kind] "phones" starts with an open seat, and "here" with two people. */
export function newGamePage(kind) {
  return new NewGamePage(kind === "phones" && !hasServer ? "here" : kind);
}

class NewGamePage {
  element = html("div");
  #parts = {
    seats: html("div", { class: "stack" }),
    presets: html("div", { class: "presets" }),
    when: html("div", { class: "stack when" }),
    switches: html("div", { class: "stack" }),
  };
  #picker = new DeckPicker(() => this.#choices.rules);
  /** @type {Choices} */
  #choices;
  /** @type {SeatChoice[]} */
  #seats;
  #memoryName;

  /** @param {string} [kind] */
  constructor(kind) {
    const second = kind === "phones" ? "open" : kind ? "human" : setup.usual_level;
    this.#memoryName = kind ? `last-game-${kind === "phones" ? "with-phones" : kind}` : "last-game";
    const last = recall(this.#memoryName);
    const {
      open_hands = false,
      simple = false,
      hints = false,
      turn_seconds = null,
    } = last?.choices ?? {};
    this.#choices = {
      rules: rulesWith(last?.choices?.rules),
      open_hands,
      simple,
      hints,
      turn_seconds,
    };
    this.#seats = last?.seats ?? [
      { who: "human", name: String(recall("name") ?? ""), picture: setup.avatars[0] },
      { who: second, name: "", picture: setup.avatars[1] },
    ];
    // The last table may have been restored from the installed edition.
    for (const seat of this.#seats) if (seat.who === "open" && !hasServer) seat.who = "human";
    this.refresh();
  }

  refresh() {
    const [parts, seats, choices] = [this.#parts, this.#seats, this.#choices];
    const [deckTitle, deck] = [this.#picker.title, this.#picker.refresh()];
    render(this.element, layoutView, { ...parts, deckTitle, deck, start: () => this.#start() });
    render(parts.seats, seatsView, {
      seats,
      hasPictures: choices.simple,
      change: (index, changes) => this.#changeSeat(index, changes),
      remove: (index) => this.#removeSeat(index),
      add: () => {
        const picture = spareAvatar(seats.map((seat) => seat.picture));
        seats.push({ who: seats[seats.length - 1].who, name: "", picture });
        this.#keepToTenMinutes(seats.length - 1);
        this.refresh();
      },
    });
    const choose = (/** @type {Partial<Choices>} */ changes) => this.#choose(changes);
    render(parts.presets, presetsView, { choices, choose, players: seats.length });
    // Only a server keeps time while every page is closed, and only a room with guests is on one.
    const clocks = [
      ...CLOCKS,
      ...(seats.some(({ who }) => who === "open") ? CLOCKS_OVER_DAYS : []),
    ];
    if (!clocks.includes(choices.turn_seconds)) choices.turn_seconds = null;
    render(parts.when, whenView, { choices, choose, clocks });
    render(parts.switches, switchesView, { choices, choose });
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
    this.#keepToTenMinutes(this.#seats.length + 1);
    this.refresh();
    // Not another player's button, which a second Enter would press.
    const last = this.#parts.seats.querySelector(".seat-row:last-of-type select");
    if (last instanceof HTMLElement) last.focus();
  }

  /** @param {number} before How many players there were. Ten minutes hold fewer rounds for more. */
  #keepToTenMinutes(before) {
    if (JSON.stringify(this.#choices.rules) === JSON.stringify(tenMinutes(before)))
      this.#choices.rules = tenMinutes(this.#seats.length);
  }

  /** @param {Partial<Choices>} changes */
  #choose(changes) {
    if (changes.simple && changes.rules) {
      for (const seat of this.#seats)
        if (seat.who === setup.usual_level) seat.who = setup.childrens_level;
    }
    Object.assign(this.#choices, changes);
    this.refresh();
  }

  async #start() {
    const deck = await this.#picker.cards();
    /** @type {NewSeat[]} */
    const seats = this.#seats.map(({ who, name, picture }) =>
      who === "human" || who === "open"
        ? { kind: who, name, picture }
        : { kind: "bot", level: who },
    );
    remember(this.#memoryName, { seats: this.#seats, choices: this.#choices });
    if (this.#seats[0].who === "human") remember("name", this.#seats[0].name);
    await startRoom({ seats, deck, ...this.#choices });
  }
}

/**
 * @param {Record<"seats" | "presets" | "when" | "switches" | "deckTitle" | "deck", HTMLElement>
 *   & {start: () => unknown}} data
 */
function layoutView({ seats, presets, when, switches, deckTitle, deck, start }) {
  const columns = html(
    "div",
    { class: "columns" },
    html("fieldset", {}, html("legend", {}, say("page.seats")), seats),
    html(
      "fieldset",
      {},
      html("legend", {}, say("page.new.game")),
      presets,
      when,
      section("house-rules", say("page.new.house_rules"), switches),
      section("own-deck", deckTitle, deck),
    ),
  );
  const action = { icon: "play", label: say("page.new.start"), run: start, style: "primary large" };
  return [frame(say("page.new.title"), form(action, columns))];
}

/** @param {SeatRows} data */
function seatsView(data) {
  const { seats, add } = data;
  const disabled = seats.length === MOST_SEATS && say("page.new.seat_count");
  return [
    ...seats.map((_, index) => seatRow(data, index)),
    button({ icon: "plus", label: say("page.new.add"), run: add, disabled }),
    seats.some((seat) => seat.who === "open") &&
      html("p", { class: "aside" }, say("page.new.about_open")),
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
  who.setAttribute("aria-label", say("page.new.seat", { number }));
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

/** @param {Choosing & {players: number}} data */
function presetsView({ choices, choose, players }) {
  return Object.entries(presets(players)).map(([name, preset]) => {
    const checked = JSON.stringify({ ...choices, ...preset }) === JSON.stringify(choices);
    const onchange = () => choose(preset);
    return html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name: "preset", checked, "data-key": name, onchange }),
      html(
        "span",
        {},
        html("b", {}, say(`page.preset.${name}.name`)),
        html("small", {}, say(`page.preset.${name}.about`, { count: preset.rules.rounds ?? 0 })),
      ),
    );
  });
}

/** @param {Choosing & {clocks: (number | null)[]}} data */
function whenView({ choices: { turn_seconds: chosen }, choose, clocks }) {
  const pace = (/** @type {number | null} */ seconds) =>
    !seconds ? "no_clock" : seconds < DAY ? "clock" : "days";
  const label = (/** @type {number | null} */ seconds) =>
    say(`page.new.when.${pace(seconds)}`, { time: duration(seconds ?? 0) });
  const list = select("when", clocks, chosen, (turn_seconds) => choose({ turn_seconds }), label);
  return [
    field(say("page.new.when.label"), list),
    chosen !== null && html("p", { class: "aside" }, say(`page.new.when.about_${pace(chosen)}`)),
  ];
}

/** @param {Choosing} data */
function switchesView({ choices, choose }) {
  return [
    ...houseRuleFields(choices.rules, (rule) => choose({ rules: { ...choices.rules, ...rule } })),
    ...OPTIONS.map((name) =>
      checkbox(name, say(`page.new.${name}`), choices[name], (isOn) => choose({ [name]: isOn })),
    ),
  ];
}
