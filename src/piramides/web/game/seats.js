// Each seat's face, name and score.

import { buttons } from "../core/controls.js";
import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { avatar } from "./avatars.js";
import { cardGrid, thumbnail } from "./cards.js";
import { nearWinners, racesTable, scoreInWords, shownCards } from "./score.js";

/** @import { Narrator } from "./narrator.js" */
/**
 * @typedef {object} SeatFacts
 * @property {number} seat
 * @property {Narrator} narrator
 * @property {Score} score
 * @property {string[]} [hand] If it is open.
 * @property {boolean} isAway
 */
/**
 * @typedef {object} Panels
 * @property {Score[]} scores
 * @property {string[][] | null} hands
 * @property {Scene["outcome"]} outcome
 * @property {Narrator} narrator
 * @property {number[]} away
 * @property {string[]} fresh Cards that have just been shown.
 */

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

  /**
   * @param {Panels} panels
   * @param {number | null} spotlight
   */
  show(panels, spotlight) {
    const [{ element }, before] = [this, this.element.firstChild];
    element.setAttribute("aria-label", say("page.seats"));
    element.dataset.count = String(panels.scores.length);
    this.#abbreviations = panels.scores.map((_, seat) => panels.narrator.labels(seat));
    render(element, panelsView, { ...panels, open: this.#open });
    if (element.firstChild !== before) {
      this.#resizes.disconnect();
      for (const one of [element, ...element.querySelectorAll("bdi")]) this.#resizes.observe(one);
    }
    for (const panel of element.children)
      panel.setAttribute("aria-current", String(panel.matches(`[data-key="seat-${spotlight}"]`)));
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
}

/** @param {Panels & {open: (seat: number) => void}} data */
function panelsView(data) {
  return data.scores.map((_, seat) => panel(data, seat));
}

/**
 * @param {Panels & {open: (seat: number) => void}} data
 * @param {number} seat
 */
export function panel({ scores, hands, outcome, narrator, away, fresh, open }, seat) {
  const [{ name, stand_in, picture }, score] = [narrator.seats[seat], scores[seat]];
  const [isAway, isWinner] = [away.includes(seat), outcome?.winner === seat];
  const role = roleOf({ seat, narrator, score, isAway });
  const mark = stand_in ? "bot" : isAway && "moon";
  const styles = {
    seat: true,
    winner: isWinner,
    away: isAway,
    near: nearWinners(scores).some((one) => one.seat === seat),
  };
  const summary = [narrator.labels(seat)[0], role, scoreInWords(score, narrator)];
  const held = hands?.[seat].map((id) => thumbnail(narrator.card(id)));
  return html(
    "button",
    {
      type: "button",
      class: Object.entries(styles)
        .flatMap(([name, isOn]) => (isOn ? name : []))
        .join(" "),
      "data-key": `seat-${seat}`,
      "data-you": seat === narrator.you && name !== "" && say("page.seat.you"),
      "aria-label": summary.filter(Boolean).join(", "),
      onclick: () => open(seat),
    },
    html("span", { class: "face" }, avatar(picture, isWinner), mark && icon(mark)),
    html(
      "span",
      { class: "seat-name" },
      html("bdi", {}, narrator.label(seat)),
      role && html("small", {}, role),
    ),
    html("b", { class: "tally" }, String(score.won.length)),
    shownCards(score, narrator, fresh),
    held && html("span", { class: "held" }, ...held),
  );
}

/**
 * Everything about one seat, for its dialog.
 * @param {SeatFacts & {actions: Action[]}} facts
 */
export function seatView(facts) {
  const { seat, narrator, score, hand, actions } = facts;
  const [role, rival] = [roleOf(facts), narrator.rivalAt(seat)];
  const grid = (/** @type {string[]} */ ids) => cardGrid(ids.map((id) => narrator.card(id)));
  return [
    role && html("p", { class: "aside" }, role),
    rival && html("p", {}, say(`rival.${rival}.about`)),
    html("h3", {}, say("page.seat.shown")),
    score.won.length ? grid(score.won) : html("p", {}, say("page.seat.none")),
    html("h3", {}, say("page.seat.ways")),
    racesTable(score),
    html("h3", {}, say("page.seat.holds", { count: score.hand_size })),
    hand && grid(hand),
    ...buttons(actions),
  ];
}

/** @param {SeatFacts} facts */
function roleOf({ seat, narrator, isAway }) {
  const { level, stand_in, name, resigned } = narrator.seats[seat];
  if (resigned) return say("page.seat.resigned");
  if (stand_in) return say("page.seat.stand_in");
  if (isAway) return say("page.seat.away");
  return seat === narrator.you && name ? say("page.seat.you") : level && say(`level.${level}`);
}
