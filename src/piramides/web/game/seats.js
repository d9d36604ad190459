// Each seat's name, shown cards and nearness to the three endings.

import { button } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { language, listed, say } from "../core/words.js";
import { avatar } from "./avatars.js";
import { cardGrid, thumbnail } from "./cards.js";
import { rivalAt } from "./levels.js";
import { slots, slotsInWords } from "./slots.js";

/** @import { Show } from "./stage.js" */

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
    const { kind, stand_in } = narrator.seats[seat];
    const [isAway, isOwn] = [away.includes(seat), seat === narrator.you];
    const isWinner = scene.outcome?.winner === seat;
    const [role, won] = [roleOf(show, seat), wonBy(show, seat)];
    const hand = scene.hands?.[seat].map((id) => narrator.card(id));
    const summary = [
      narrator.fullName(seat),
      role,
      ...slotsInWords(scene.scores[seat]),
      listed(won.map((card) => `${card.name[language]} (${say(`colour.${card.frame}`)})`)),
    ];
    const mark = kind === "bot" || stand_in ? "bot" : isAway ? "moon" : isOwn && "person";
    const label = html("bdi");
    this.#resizes.observe(label);
    const hasFace = hasPictures || (kind === "bot" && !stand_in);
    const styles = [
      isWinner && "winner",
      isAway && "away",
      isOwn && "own",
      hasFace && "has-face",
      hand && scene.turn !== null && "with-hand",
    ];
    const newest = show.goalStands ? scene.moves.at(-1)?.goal : null;
    return html(
      "button",
      {
        class: ["seat", ...styles.filter(Boolean)].join(" "),
        "data-key": `seat-${seat}`,
        "aria-label": summary.filter(Boolean).join(", "),
        onclick: () => this.#open(seat),
      },
      hasFace && avatar(narrator.picture(seat), isWinner),
      html(
        "span",
        { class: "seat-name" },
        mark && icon(mark),
        label,
        role && html("small", {}, role),
      ),
      slots(scene.scores[seat], narrator, { newest }),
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
  const rival = rivalAt(narrator.seats[seat]);
  return [
    role && html("p", { class: "aside" }, role),
    rival && html("p", {}, say(`rival.${rival}.about`)),
    html("h3", {}, say("page.seat.ways")),
    slots(scene.scores[seat], narrator, { inFull: true }),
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
