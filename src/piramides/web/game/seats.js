// Each seat's name, shown cards and nearness to the three endings.

import { buttons } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { icon } from "../core/icons.js";
import { language, listed, say } from "../core/words.js";
import { avatar } from "./avatars.js";
import { cardGrid, thumbnail } from "./cards.js";
import { slots, slotsInWords } from "./slots.js";

/** @import { Narrator } from "./narrator.js" */
/** @import { Show } from "./stage.js" */
/**
 * @typedef {object} SeatFacts
 * @property {number} seat
 * @property {Narrator} narrator
 * @property {Score} score
 * @property {string[]} [hand] If it is open.
 * @property {boolean} isAway
 */
/**
 * @typedef {Pick<TableScene, "scores" | "hands" | "outcome"> & Pick<Show, "narrator" | "hasPictures">
 *   & {away: number[], isPlaying: boolean, newest?: string | null, open: (seat: number) => void}} Panels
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

  /** @param {Show} show */
  show(show) {
    const { scene, narrator, away = [], spotlight, hasPictures, goalStands } = show;
    const { scores, hands, outcome } = scene;
    this.element.setAttribute("aria-label", say("page.seats"));
    this.element.dataset.count = String(scores.length);
    this.#abbreviations = narrator.abbreviations;
    const [newest, isPlaying] = [goalStands ? scene.moves.at(-1)?.goal : null, scene.turn !== null];
    const facts = { scores, hands, outcome, narrator, away, hasPictures, newest, isPlaying };
    const before = this.element.firstChild;
    render(this.element, panelsView, { ...facts, open: this.#open });
    if (this.element.firstChild !== before) {
      this.#resizes.disconnect();
      for (const one of [this.element, ...this.element.querySelectorAll("bdi")])
        this.#resizes.observe(one);
    }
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
}

/** @param {Panels} data */
function panelsView(data) {
  return data.scores.map((_, seat) => panel(data, seat));
}

/**
 * @param {Panels} data
 * @param {number} seat
 */
function panel(data, seat) {
  const { narrator, hasPictures, newest } = data;
  const [{ kind, stand_in, picture }, score] = [narrator.seats[seat], data.scores[seat]];
  const [isAway, isOwn] = [data.away.includes(seat), seat === narrator.you];
  const isWinner = data.outcome?.winner === seat;
  const role = roleOf({ seat, narrator, score, isAway });
  const [won, hand] = [score.won, data.hands?.[seat]].map((ids) =>
    ids?.map((id) => narrator.card(id)),
  );
  const summary = [
    narrator.fullName(seat),
    role,
    ...slotsInWords(score),
    listed(won?.map((card) => `${card.name[language]} (${say(`colour.${card.frame}`)})`) ?? []),
  ];
  const mark = kind === "bot" || stand_in ? "bot" : isAway ? "moon" : isOwn && "person";
  const hasFace = hasPictures || (kind === "bot" && !stand_in);
  const styles = [
    isWinner && "winner",
    isAway && "away",
    isOwn && "own",
    hasFace && "has-face",
    hand && data.isPlaying && "with-hand",
  ];
  return html(
    "button",
    {
      class: ["seat", ...styles.filter(Boolean)].join(" "),
      "data-key": `seat-${seat}`,
      "aria-label": summary.filter(Boolean).join(", "),
      onclick: () => data.open(seat),
    },
    hasFace && avatar(picture, isWinner),
    html(
      "span",
      { class: "seat-name" },
      mark && icon(mark),
      html("bdi"),
      role && html("small", {}, role),
    ),
    slots(score, narrator, { newest }),
    hand && html("span", { class: "held" }, ...hand.map(thumbnail)),
  );
}

/**
 * Everything about one seat, for its dialog.
 * @param {SeatFacts & {actions: Action[]}} facts
 */
export function seatView(facts) {
  const { seat, narrator, score, hand, actions } = facts;
  const [role, { level, stand_in }] = [roleOf(facts), narrator.seats[seat]];
  const grid = (/** @type {string[]} */ ids) => cardGrid(ids.map((id) => narrator.card(id)));
  return [
    role && html("p", { class: "aside" }, role),
    level && !stand_in && html("p", {}, say(`rival.${level}.about`)),
    html("h3", {}, say("page.seat.ways")),
    slots(score, narrator, { inFull: true }),
    html("h3", {}, say("page.seat.shown")),
    score.won.length ? grid(score.won) : html("p", {}, say("page.seat.none")),
    html("h3", {}, say("page.seat.holds", { count: score.hand_size })),
    hand && grid(hand),
    ...buttons(actions),
  ];
}

/** @param {SeatFacts} facts */
function roleOf({ seat, narrator, isAway }) {
  const { level, stand_in } = narrator.seats[seat];
  if (stand_in) return say("page.seat.stand_in");
  if (isAway) return say("page.seat.away");
  return seat === narrator.you ? say("page.seat.you") : level && say(`level.${level}`);
}
