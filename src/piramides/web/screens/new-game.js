// Choosing the players and the rules.

import { capabilities } from "../backend/index.js";
import { button, field, form } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { recall, remember } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatarPicker, spareAvatar } from "../game/avatars.js";
import { startRoom } from "../room/client.js";
import { botLabel } from "../game/levels.js";
import { DeckPicker } from "../decks/picker.js";
import { frame } from "./frame.js";

const [FEWEST_SEATS, MOST_SEATS] = [2, 5];
const FULL = {
  goals: 5,
  standing: false,
  unit: false,
  no_four: false,
  loose: false,
  open_hands: false,
  simple: false,
  hints: false,
};
/** @type {Record<string, typeof FULL>} */
const PRESETS = {
  full: FULL,
  short: { ...FULL, goals: 3 },
  children: { ...FULL, goals: 2, standing: true, loose: true, open_hands: true, simple: true },
};
/** @type {[Exclude<keyof typeof FULL, "goals">, string][]} */
const SWITCHES = [
  ["standing", "rules.house.claim"],
  ["unit", "rules.house.lock"],
  ["no_four", "rules.house.four_colours"],
  ["loose", "rules.house.start"],
  ["open_hands", "page.new.open_hands"],
  ["simple", "page.new.simple"],
  ["hints", "page.new.hints"],
];

/** @param {string} [kind] "phones" starts with an open seat. */
export function newGamePage(kind) {
  return new NewGamePage(kind === "phones" && capabilities.otherDevices);
}

/** @param {string} who */
function whoLabel(who) {
  return setup.levels.includes(who) ? botLabel(who) : say(`page.new.who.${who}`);
}

class NewGamePage {
  element = html("div");
  #choices = { ...FULL };
  #picker = new DeckPicker(() => this.#rules());
  #seatRows = html("div", { class: "stack" });
  #presets = html("div", { class: "presets" });
  #switches = html("div", { class: "stack" });
  /**
   * `who` is "human", "open" or a bot's level.
   * @type {{who: string, name: string, picture: string}[]}
   */
  #seats;
  #memoryName;

  /** @param {boolean} withPhones */
  constructor(withPhones) {
    this.#memoryName = withPhones ? "last-game-with-phones" : "last-game";
    const last = recall(this.#memoryName);
    Object.assign(this.#choices, last?.choices);
    this.#seats = last?.seats ?? [
      { who: "human", name: String(recall("name") ?? ""), picture: setup.avatars[0] },
      { who: withPhones ? "open" : setup.usual_level, name: "", picture: setup.avatars[1] },
    ];
    // The last table may have been restored from the installed edition.
    for (const seat of this.#seats)
      if (seat.who === "open" && !capabilities.otherDevices) seat.who = "human";
    this.refresh();
  }

  refresh() {
    renderOnChange(this.element, null, () => {
      const start = {
        icon: "play",
        label: say("page.new.start"),
        run: () => this.#start(),
        style: "primary large",
      };
      const house = html(
        "details",
        {},
        html("summary", {}, say("page.new.house_rules")),
        this.#switches,
      );
      const deck = html("details", {}, this.#picker.title, this.#picker.element);
      const columns = html(
        "div",
        { class: "columns" },
        html("fieldset", {}, html("legend", {}, say("page.seats")), this.#seatRows),
        html("fieldset", {}, html("legend", {}, say("page.new.game")), this.#presets, house, deck),
      );
      return [frame(say("page.new.title"), form(start, columns))];
    });
    renderOnChange(
      this.#seatRows,
      [this.#choices.simple, this.#seats.map((seat) => [seat.who, seat.picture])],
      () => this.#seatFields(),
    );
    this.#picker.refresh();
    renderOnChange(this.#presets, this.#choices, () =>
      Object.keys(PRESETS).map((name) => this.#preset(name)),
    );
    renderOnChange(this.#switches, this.#choices, () => this.#switchFields());
  }

  #seatFields() {
    const seats = this.#seats;
    const add = () => {
      const picture = spareAvatar(seats.map((seat) => seat.picture));
      seats.push({ who: seats[seats.length - 1].who, name: "", picture });
      this.refresh();
    };
    return [
      ...seats.map((_, number) => this.#seatRow(number)),
      button({
        icon: "plus",
        label: say("page.new.add"),
        run: add,
        disabled: seats.length === MOST_SEATS && say("page.new.seat_count"),
      }),
      seats.some((seat) => seat.who === "open") &&
        html("p", { class: "aside" }, say("page.new.about_open")),
    ];
  }

  /** @param {number} index */
  #seatRow(index) {
    const [seat, number] = [this.#seats[index], index + 1];
    const options = ["human", ...(capabilities.otherDevices ? ["open"] : []), ...setup.levels].map(
      (who) => html("option", { value: who, selected: who === seat.who }, whoLabel(who)),
    );
    const onchange = () => {
      seat.who = who.value;
      this.refresh();
    };
    const who = html(
      "select",
      { "aria-label": say("page.new.seat", { number }), "data-key": `who-${index}`, onchange },
      ...options,
    );
    /** @type {HTMLInputElement} */
    const name = html("input", {
      value: seat.name,
      maxlength: 40,
      autocomplete: "off",
      placeholder: say("name.numbered", { number }),
      "aria-label": say("page.new.name_of", { number }),
      "data-key": `name-${index}`,
      enterkeyhint: "next",
      oninput: () => (seat.name = name.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) =>
        event.key === "Enter" && this.#toNextName(event),
    });
    const run = () => {
      this.#seats.splice(index, 1);
      this.refresh();
      // Not another player's button, which a second Enter would press.
      /** @type {HTMLElement} */ (
        this.#seatRows.querySelector(".seat-row:last-of-type select")
      ).focus();
    };
    const disabled = this.#seats.length === FEWEST_SEATS && say("page.new.seat_count");
    const remove = button({
      icon: "close",
      label: say("page.new.remove", { number }),
      run,
      style: "bare",
      disabled,
    });
    const choose = (/** @type {string} */ picture) => {
      // Two children cannot have one picture, so whoever had it gets the chooser's old one.
      for (const other of this.#seats) if (other.picture === picture) other.picture = seat.picture;
      seat.picture = picture;
      this.refresh();
    };
    const isPerson = seat.who === "human";
    const taken = this.#seats
      .filter((other) => other.who === "human")
      .map((other) => other.picture);
    const picker =
      isPerson &&
      this.#choices.simple &&
      avatarPicker(say("page.new.picture_of", { number }), seat.picture, taken, choose);
    return html("div", { class: "seat-row" }, who, isPerson && name, remove, picker);
  }

  /**
   * Moves on from a name, where Enter would otherwise start the game.
   * @param {KeyboardEvent} event
   */
  #toNextName(event) {
    event.preventDefault();
    const names = [...this.#seatRows.querySelectorAll("input")];
    const next = names[names.findIndex((name) => name === event.target) + 1];
    (next ?? this.#seatRows.querySelector('[data-key="plus"]'))?.focus();
  }

  /** @param {string} name */
  #preset(name) {
    const checked =
      JSON.stringify({ ...PRESETS[name], hints: this.#choices.hints }) ===
      JSON.stringify(this.#choices);
    const onchange = () => {
      const gentler =
        name === "children" ? this.#seats.filter((seat) => seat.who === setup.usual_level) : [];
      for (const seat of gentler) seat.who = setup.childrens_level;
      // Hints are a matter of manners, which no preset settles.
      this.#choose({ ...PRESETS[name], hints: this.#choices.hints });
    };
    return html(
      "label",
      { class: "choice" },
      html("input", { type: "radio", name: "preset", checked, "data-key": name, onchange }),
      html(
        "span",
        {},
        html("b", {}, say(`page.preset.${name}.name`)),
        html("small", {}, say(`page.preset.${name}.about`)),
      ),
    );
  }

  #switchFields() {
    const counts = [1, 2, 3, 4, 5].map((count) =>
      html("option", { selected: count === this.#choices.goals }, String(count)),
    );
    const onchange = () => this.#choose({ goals: Number(goals.value) });
    /** @type {HTMLSelectElement} */
    const goals = html("select", { "data-key": "goals", onchange }, ...counts);
    const switches = SWITCHES.map(([name, key]) => {
      const checked = this.#choices[name];
      const box = html("input", {
        type: "checkbox",
        checked,
        "data-key": name,
        onchange: () => this.#choose({ [name]: !checked }),
      });
      return html("label", { class: "choice" }, box, say(key));
    });
    return [field(say("page.new.goals"), goals), ...switches];
  }

  /** @param {Partial<typeof FULL>} changes */
  #choose(changes) {
    Object.assign(this.#choices, changes);
    this.refresh();
  }

  /** @returns {Rules} */
  #rules() {
    const { goals, standing, unit, no_four, loose } = this.#choices;
    return {
      goals,
      claim: standing ? "standing" : "formed",
      lock: unit ? "unit" : "pieces",
      four_colours: !no_four,
      start: loose ? "loose" : "nests",
    };
  }

  async #start() {
    const { open_hands, simple, hints } = this.#choices;
    const deck = await this.#picker.cards();
    /** @type {NewSeat[]} */
    const seats = this.#seats.map(({ who, name, picture }) =>
      who === "human" || who === "open"
        ? { kind: who, name, picture }
        : { kind: "bot", level: who },
    );
    remember(this.#memoryName, { seats: this.#seats, choices: this.#choices });
    if (this.#seats[0].who === "human") remember("name", this.#seats[0].name);
    await startRoom({ seats, rules: this.#rules(), deck, open_hands, simple, hints });
  }
}
