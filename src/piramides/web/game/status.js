// The lines under the table: whose turn it is, the last move, and how many pyramids to lift.

import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { picture, towerShape } from "../table/shapes.js";
import { avatar } from "./avatars.js";

/** @import { Gestures } from "../table/gestures.js" */
/** @import { Show } from "./stage.js" */

export class Status {
  #face = html("div", { class: "on-turn" });
  #prompt = html("p", { class: "prompt" });
  #count = html("div", { class: "count", role: "group" });
  #lastMove;
  #gestures;

  /**
   * @param {Gestures} gestures
   * @param {() => void} openHistory
   */
  constructor(gestures, openHistory) {
    this.#gestures = gestures;
    this.#lastMove = html("button", { class: "last-move", onclick: openHistory });
    const lines = html("div", { class: "status-lines" }, this.#prompt, this.#lastMove);
    this.element = html("div", { class: "status" }, this.#face, lines, this.#count);
  }

  /** @param {Show} show */
  show({ scene, narrator, prompt, spotlight, hasPictures }) {
    const last = scene.moves.at(-1);
    this.#prompt.textContent = prompt;
    this.#lastMove.hidden = !last;
    this.#lastMove.textContent = last ? narrator.turn(last) : "";
    const face =
      hasPictures && !scene.outcome && spotlight !== null && narrator.seats[spotlight].picture;
    render(this.#face, faceView, face);

    const { lifted, tower } = this.#gestures;
    this.#count.setAttribute("aria-label", say("page.table.how_many"));
    const allowed = this.#gestures.choices().map((pieces) => pieces.length);
    const lift = (/** @type {number} */ count) => this.#gestures.liftCount(count);
    render(this.#count, countsView, { tower, lifted: lifted.length, allowed, lift });
  }
}

/** @param {string | false | undefined} face */
function faceView(face) {
  return [face && avatar(face)];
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
