// Each seat's name, shown cards and nearness to the three endings.

import { button } from "../core/controls.js";
import { html, renderOnChange, svg } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { language, listed, say } from "../core/words.js";
import { picture } from "../table/shapes.js";
import { avatar } from "./avatars.js";
import { cardGrid, thumbnail } from "./cards.js";

/** @import { Show } from "./stage.js" */

/**
 * Each ending as a picture: three frames alike, four different, and a row of any cards.
 * @type {Record<Reason, () => SVGElement[]>}
 */
const RACE_MARKS = {
  same_colour: () => dots(["red", "red", "red"]),
  different_colours: () => dots(["red", "yellow", "green", "blue"]),
  total: () => [svg("path", { d: "M3 1h9v14H3zM14 1h9v14h-9zM25 1h9v14h-9z" })],
};

export class Seats {
  element = html("div", { class: "seats", role: "group" });
  /** @type {string[][]} */
  #abbreviations = [];
  #open;
  /** A label's width changes with the window, and with the size of the system's text. */
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#fitNames()));

  /** @param {(seat: number) => void} open */
  constructor(open) {
    this.#open = open;
  }

  /** @param {Show} show */
  show(show) {
    const { scene, narrator, away, spotlight, hasPictures } = show;
    const { scores, hands, outcome } = scene;
    this.element.setAttribute("aria-label", say("page.seats"));
    this.element.dataset.count = String(scores.length);
    this.#abbreviations = narrator.abbreviations;
    const data = [scores, hands, outcome, narrator.seats, narrator.you, away, hasPictures];
    renderOnChange(this.element, data, () => {
      this.#resizes.disconnect();
      this.#resizes.observe(this.element);
      return scores.map((_, seat) => this.#panel(show, seat));
    });
    for (const panel of this.element.querySelectorAll("button")) {
      panel.setAttribute("aria-current", String(panel.dataset.key === `seat-${spotlight}`));
    }
    this.#fitNames();
  }

  /** Writes each name in the longest way that fits. */
  #fitNames() {
    this.element.querySelectorAll("bdi").forEach((label, seat) => {
      for (const way of this.#abbreviations[seat]) {
        if (label.textContent !== way) label.textContent = way;
        if (label.scrollWidth <= label.clientWidth) break;
      }
    });
  }

  /**
   * @param {Show} show
   * @param {number} seat
   */
  #panel(show, seat) {
    const { scene, narrator, away = [], hasPictures } = show;
    const { kind, stand_in, picture: face } = narrator.seats[seat];
    const [isAway, isOwn] = [away.includes(seat), seat === narrator.you];
    const isWinner = scene.outcome?.winner === seat;
    const [role, races, won] = [roleOf(show, seat), racesOf(scene, seat), wonBy(show, seat)];
    const hand = scene.hands?.[seat].map((id) => narrator.card(id));
    const summary = [
      narrator.fullName(seat),
      role,
      ...races.map((race) => `${say(`race.${race.reason}`)} ${race.have}/${race.need}`),
      listed(won.map((card) => `${card.name[language]} (${say(`colour.${card.frame}`)})`)),
    ];
    const mark = kind === "bot" || stand_in ? "bot" : isAway ? "moon" : isOwn && "person";
    const label = html("bdi");
    this.#resizes.observe(label);
    // The slots already show the total.
    const showsRaces = !hasPictures && races.length > 1;
    const empty = Array.from({ length: scene.rules.goals - won.length }, () => html("i"));
    return html(
      "button",
      {
        class: `seat ${isWinner ? "winner" : ""} ${isAway ? "away" : ""} ${isOwn ? "own" : ""}`,
        "data-key": `seat-${seat}`,
        "aria-label": summary.filter(Boolean).join(", "),
        onclick: () => this.#open(seat),
      },
      hasPictures && avatar(face, isWinner),
      html(
        "span",
        { class: "seat-name" },
        mark && icon(mark),
        label,
        role && html("small", {}, role),
      ),
      html("span", { class: "won" }, ...won.map(thumbnail), ...empty),
      showsRaces &&
        html(
          "span",
          { class: `races ${hand ? "beside-a-hand" : ""}` },
          ...races.map((race) => raceGauge(race)),
        ),
      hand && html("span", { class: "held" }, ...hand.map(thumbnail)),
    );
  }
}

/**
 * Everything about one seat, for its dialog.
 * @param {Show} show
 * @param {number} seat
 */
export function seatDetails(show, seat) {
  const { scene, narrator } = show;
  const [role, won] = [roleOf(show, seat), wonBy(show, seat)];
  const hand = scene.hands?.[seat].map((id) => narrator.card(id));
  const races = racesOf(scene, seat).map((race) =>
    raceGauge(race, say(`page.race.${race.reason}`, { count: race.need })),
  );
  return [
    role && html("p", { class: "aside" }, role),
    html("h3", {}, say("page.seat.ways")),
    html("div", { class: "races-in-full" }, ...races),
    html("h3", {}, say("page.seat.shown")),
    won.length ? cardGrid(won) : html("p", {}, say("page.seat.none")),
    html("h3", {}, say("page.seat.holds", { count: scene.scores[seat].hand_size })),
    hand && cardGrid(hand),
    ...(show.seatActions?.(seat) ?? []).map(button),
  ];
}

/**
 * @param {Show} show
 * @param {number} seat
 */
function roleOf({ narrator, away = [] }, seat) {
  const { level, stand_in } = narrator.seats[seat];
  if (stand_in) return say("page.seat.stand_in");
  if (away.includes(seat)) return say("page.seat.away");
  return seat === narrator.you ? say("page.seat.you") : level && say(`level.${level}`);
}

/**
 * @param {Show} show
 * @param {number} seat
 */
function wonBy({ scene, narrator }, seat) {
  return scene.scores[seat].won.map((id) => narrator.card(id));
}

/**
 * The endings worth showing. In a short game, one that needs as many cards as the total is not.
 * @param {Scene} scene
 * @param {number} seat
 */
function racesOf({ scores, rules }, seat) {
  return scores[seat].races.filter((race) => race.reason === "total" || race.need < rules.goals);
}

/** @param {Race} race */
function raceGauge({ reason, have, need }, label = say(`race.${reason}`)) {
  const nearness = have >= need ? "done" : have && have === need - 1 ? "near" : "";
  return html(
    "span",
    { class: `race ${nearness}` },
    picture("0 0 37 16", ...RACE_MARKS[reason]()),
    html("small", {}, label),
    html("b", {}, `${have}/${need}`),
  );
}

/** @param {string[]} colours */
function dots(colours) {
  const step = 23 / (colours.length - 1);
  return colours.map((colour, n) =>
    svg("circle", { class: colour, cx: 7 + n * step, cy: 8, r: 5.5 }),
  );
}
