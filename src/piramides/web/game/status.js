// The lines under the table: whose turn it is, what has just happened, and how many pyramids to lift.

import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { picture, towerShape } from "../table/shapes.js";
import { avatar } from "./avatars.js";
import { figureCard } from "./cards.js";

/** @import { Gestures } from "../table/gestures.js" */
/** @import { Narrator } from "./narrator.js" */
/** @import { Show } from "./stage.js" */
/** @typedef {{text: string, action?: Action}} Aside What takes the place of the last move. */

export class Status {
  #pictures = html("div", { class: "on-show" });
  #prompt = html("p", { class: "prompt" });
  #turnLine = html("div", { class: "turn-line" }, this.#prompt);
  #latest = html("div", { class: "latest-line" });
  #count = html("div", { class: "count", role: "group" });
  element = html(
    "div",
    { class: "status" },
    this.#pictures,
    html("div", { class: "status-lines" }, this.#turnLine, this.#latest),
    this.#count,
  );
  noticeSpot = html("div", { class: "notice-spot" });
  #hasRoomForAHint = false;
  #width = 0;
  #gestures;
  #openHistory;

  /**
   * @param {Gestures} gestures
   * @param {() => void} openHistory
   */
  constructor(gestures, openHistory) {
    this.#gestures = gestures;
    this.#openHistory = openHistory;
    // Notices start under the prompt, however many lines it takes.
    new ResizeObserver(() => {
      const [whole, prompt] = [this.element, this.#turnLine].map((one) =>
        one.getBoundingClientRect(),
      );
      this.noticeSpot.style.setProperty("--prompt-bottom", `${prompt.bottom - whole.top + 2}px`);
    }).observe(this.#turnLine);
    // Turning the device gives a hint another shape.
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== this.#width) this.#measureTheHint();
      this.#width = contentRect.width;
    }).observe(this.element);
  }

  /**
   * A long hint takes room from the table, so that it covers no card and no goal on show. It is
   * measured once for each width, so that nothing moves while it is being followed.
   * @param {boolean} hasHint
   * @param {boolean} hasGoals
   */
  #makeRoom(hasHint, hasGoals) {
    if (hasHint === this.#hasRoomForAHint) return;
    this.#hasRoomForAHint = hasHint;
    this.element.classList.toggle("over-a-hint", hasHint && hasGoals);
    this.#measureTheHint();
  }

  #measureTheHint() {
    const spot = this.noticeSpot;
    requestAnimationFrame(() => {
      const height = (this.#hasRoomForAHint && spot.firstElementChild?.clientHeight) || 0;
      spot.style.setProperty("--hint-height", `${height}px`);
      spot.style.setProperty("--status-height", `${this.element.clientHeight}px`);
    });
  }

  /**
   * @param {Show} show
   * @param {Turn[]} goals Those that are still on show.
   * @param {Aside} [aside]
   */
  show({ scene, narrator, prompt, clock, spotlight, hasPictures, reason }, goals, aside) {
    this.#makeRoom(Boolean(reason), goals.length > 0);
    if (clock && clock.parentNode !== this.#turnLine) this.#turnLine.append(clock);
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    const [last, { lifted, tower }] = [scene.moves.at(-1), this.#gestures];
    const hasScoredLast = last && goals.includes(last);
    const lines = [
      hasScoredLast && goals.length === 1 && narrator.turn(last),
      ...goals.map((turn) => narrator.goal(turn)),
      last && !hasScoredLast && narrator.turn(last),
    ];
    const news = lines.filter((line) => line && line !== prompt);
    const text = news.join(news.length > 2 ? " " : "\n");
    if (aside) render(this.#latest, asideView, aside);
    else render(this.#latest, latestView, { text, open: this.#openHistory });
    const face =
      hasPictures && !scene.outcome && spotlight !== null && narrator.seats[spotlight].picture;
    render(this.#pictures, picturesView, {
      face,
      goals: goals.map(({ goal, seat }) => ({
        card: narrator.card(String(goal)),
        scorer: narrator.seats[seat].picture,
      })),
    });
    const allowed = this.#gestures.choices().map((pieces) => pieces.length);
    const lift = (/** @type {number} */ count) => this.#gestures.liftCount(count);
    this.#count.setAttribute("aria-label", say("page.table.how_many"));
    render(this.#count, countsView, { tower, lifted: lifted.length, allowed, lift });
  }
}

/**
 * A goal stays on show until the reader has moved or, for several readers, for a round.
 * @param {TableScene} scene
 * @param {Narrator} narrator
 */
export function goalsOnShow({ moves, scores }, { you }) {
  const round = moves.slice(-scores.length);
  const since = Math.max(
    0,
    round.findIndex(({ seat }) => seat === you),
  );
  return round.slice(since).filter(({ goal }) => goal);
}

/** @param {{text: string, open: () => void}} data */
function latestView({ text, open }) {
  return (
    text && html("button", { class: "last-move", "data-key": "last-move", onclick: open }, text)
  );
}

/** @param {Aside} aside */
function asideView({ text, action }) {
  return [html("p", { class: "about-a-card" }, text), action && button(action)];
}

/** @param {{face: string | false | undefined, goals: {card: Card, scorer: string}[]}} data */
function picturesView({ face, goals }) {
  return [
    face && html("span", { class: "on-turn" }, avatar(face)),
    ...goals
      .slice(-2)
      .map(({ card, scorer }) =>
        html("span", { class: "scored" }, figureCard(card), avatar(scorer)),
      ),
  ];
}

/** @param {{tower: Tower, lifted: number, allowed: number[], lift: (count: number) => void}} data */
function countsView({ tower, lifted, allowed, lift }) {
  return (tower.length > 1 ? [1, 3] : []).map((count) =>
    html(
      "button",
      {
        class: allowed.includes(count) ? "" : "forbidden",
        "aria-label": say("page.table.lift", { count }),
        "aria-pressed": String(count === lifted),
        "data-key": `lift-${count}`,
        onclick: () => lift(count),
      },
      picture("-36 -116 72 118", towerShape(tower.slice(-count))),
      String(count),
    ),
  );
}
