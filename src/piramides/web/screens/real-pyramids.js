// Starting a game on a real table, where the phone is only the deck.

import { hasServer } from "../backend/index.js";
import { CONTROLS, setUpPicture } from "../cards-only/set-up.js";
import { button, field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, playerName, section, select } from "../core/fields.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { DeckPicker } from "../decks/picker.js";
import { colourPicker } from "../game/colour-picker.js";
import { ownColours, paintPage } from "../game/colours.js";
import { houseRuleFields, rulesWith } from "../game/house-rules.js";
import { rulesAction } from "../game/menu.js";
import { startRoom } from "../room/client.js";
import { frame } from "./frame.js";

/** @typedef {{count: number, names: string[], onPhones: boolean, rules: Rules}} Choices */
/** @typedef {(changes: Partial<Choices>) => void} Choose */

/** @returns {Page} */
export function realPyramidsPage() {
  const last = recall("last-real-game");
  /** @type {Choices} */
  const choices = {
    count: last?.count ?? 2,
    names: last?.names ?? ["", "", "", "", ""],
    onPhones: hasServer && Boolean(last?.onPhones),
    rules: rulesWith(last?.rules),
  };
  const [element, picker] = [html("div"), new DeckPicker(() => choices.rules)];
  const [players, house] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const start = async () => {
    const { count, names, onPhones, rules } = choices;
    remember("last-real-game", choices);
    /** @type {NewSeat[]} */
    const seats = names
      .slice(0, count)
      .map((name, index) => (onPhones && index ? { kind: "open" } : { kind: "human", name }));
    const deck = await picker.cards();
    await startRoom({ seats, deck, rules, cards_only: true, colours: ownColours() });
  };
  /** @type {Choose} */
  const choose = (changes) => Object.assign(choices, changes) && refresh();
  const rename = (/** @type {number} */ seat, /** @type {string} */ name) =>
    (choices.names[seat] = name);
  const refresh = () => {
    render(element, layoutView, { players, house, deck: picker.refresh(), start });
    render(players, playersView, { choices, choose, rename });
    render(house, houseView, { rules: choices.rules, choose });
  };
  paintPage(ownColours());
  refresh();
  return { element, refresh, leave: () => paintPage({}) };
}

/** @param {Record<"players" | "house" | "deck", HTMLElement> & {start: () => unknown}} data */
function layoutView({ players, house, deck, start }) {
  const deal = { icon: "play", label: say("page.real.deal"), run: start, style: "primary large" };
  const element = form(
    deal,
    html("div", { class: "columns real-set-up" }, setUpPicture(), players),
  );
  element.append(
    colourPicker(() => paintPage(ownColours())),
    section("house-rules", say("page.new.house_rules"), house),
    deck,
  );
  return frame(say("page.real.title"), element);
}

/** @param {{choices: Choices, choose: Choose, rename: (seat: number, name: string) => void}} data */
function playersView({ choices: { count, names, onPhones, rules }, choose, rename }) {
  const counts = select("count", [2, 3, 4, 5], count, (count) => choose({ count }));
  const fields = names
    .slice(0, onPhones ? 1 : count)
    .map((name, seat) => playerName(seat, name, (typed) => rename(seat, typed)));
  return [
    html(
      "div",
      { class: "inline" },
      field(say("page.seats"), counts),
      button(rulesAction(rules, CONTROLS)),
    ),
    html("div", { class: "names" }, ...fields),
    hasServer &&
      checkbox("on-phones", say("page.real.on_phones"), onPhones, (onPhones) =>
        choose({ onPhones }),
      ),
  ];
}

/** @param {{rules: Rules, choose: Choose}} data */
function houseView({ rules, choose }) {
  return houseRuleFields(rules, (rules) => choose({ rules }), true);
}
