// Starting a game on a real table, where the phone is only the deck.

import { capabilities } from "../backend/index.js";
import { button, field, form } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { recall, remember } from "../core/memory.js";
import { say } from "../core/words.js";
import { CONTROLS, setUpPicture } from "../cards-only/set-up.js";
import { colourPicker, ownColours, paintPage } from "../game/colours.js";
import { rulesAction } from "../game/menu.js";
import { startRoom } from "../room/client.js";
import { DeckPicker } from "../decks/picker.js";
import { frame } from "./frame.js";

const USUAL = { count: 2, names: ["", "", "", "", ""], onPhones: false, goals: 5, noFour: false };

export function realPyramidsPage() {
  return new RealPyramidsPage();
}

class RealPyramidsPage {
  element = html("div");
  /** @type {typeof USUAL} */
  #choices = { ...structuredClone(USUAL), ...recall("last-real-game") };
  #names = html("div", { class: "names" });
  #picker = new DeckPicker(() => this.#rules());

  constructor() {
    this.#choices.onPhones &&= capabilities.otherDevices;
    paintPage(ownColours());
    this.refresh();
  }

  leave() {
    paintPage({});
  }

  refresh() {
    const { count, onPhones, names } = this.#choices;
    renderOnChange(this.element, null, () => [frame(say("page.real.title"), this.#form())]);
    renderOnChange(this.#names, [count, onPhones], () =>
      names.slice(0, onPhones ? 1 : count).map((value, index) => {
        /** @type {HTMLInputElement} */
        const name = html("input", {
          value,
          maxlength: 40,
          autocomplete: "off",
          placeholder: say("name.numbered", { number: index + 1 }),
          "aria-label": say("page.new.name_of", { number: index + 1 }),
          oninput: () => (names[index] = name.value),
        });
        return name;
      }),
    );
    this.#picker.refresh();
  }

  #form() {
    const showRules = () => rulesAction(this.#rules(), CONTROLS).run();
    const rules = button({ icon: "book", label: say("page.rules"), run: showRules });
    const house = html(
      "div",
      { class: "stack" },
      field(say("page.new.goals"), this.#number("goals", [1, 2, 3, 4, 5])),
      this.#switch("noFour", "rules.house.four_colours"),
    );
    const choices = html(
      "div",
      { class: "stack" },
      html(
        "div",
        { class: "inline" },
        field(say("page.seats"), this.#number("count", [2, 3, 4, 5])),
        rules,
      ),
      this.#names,
      capabilities.otherDevices && this.#switch("onPhones", "page.real.on_phones"),
    );
    const start = { icon: "play", label: say("page.real.deal"), run: () => this.#start() };
    const element = form(
      { ...start, style: "primary large" },
      html("div", { class: "columns real-set-up" }, setUpPicture(), choices),
    );
    element.append(
      colourPicker(() => paintPage(ownColours())),
      html("details", {}, html("summary", {}, say("page.new.house_rules")), house),
      html("details", {}, this.#picker.title, this.#picker.element),
    );
    return element;
  }

  /**
   * @param {"count" | "goals"} name
   * @param {number[]} values
   */
  #number(name, values) {
    const options = values.map((value) =>
      html("option", { selected: value === this.#choices[name] }, String(value)),
    );
    const list = html("select", { name }, ...options);
    list.addEventListener("change", () => this.#choose({ [name]: Number(list.value) }));
    return list;
  }

  /**
   * @param {"onPhones" | "noFour"} name
   * @param {string} key
   */
  #switch(name, key) {
    const box = html("input", { type: "checkbox", checked: this.#choices[name] });
    box.addEventListener("change", () => this.#choose({ [name]: box.checked }));
    return html("label", { class: "choice" }, box, say(key));
  }

  /** @param {Partial<typeof USUAL>} changes */
  #choose(changes) {
    Object.assign(this.#choices, changes);
    this.refresh();
  }

  /** @returns {Rules} */
  #rules() {
    const { goals, noFour } = this.#choices;
    return { goals, four_colours: !noFour, claim: "formed", lock: "pieces", start: "nests" };
  }

  async #start() {
    const { count, names, onPhones } = this.#choices;
    remember("last-real-game", this.#choices);
    /** @type {NewSeat[]} */
    const seats = names
      .slice(0, count)
      .map((name, index) => (onPhones && index ? { kind: "open" } : { kind: "human", name }));
    const deck = await this.#picker.cards();
    await startRoom({ seats, deck, rules: this.#rules(), cards_only: true, colours: ownColours() });
  }
}
