// The lines under the table: whose turn it is, the last move, and how many pyramids to lift.

import { html, renderOnChange } from "../core/elements.js";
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
    const face = hasPictures && !scene.outcome && spotlight !== null && narrator.picture(spotlight);
    renderOnChange(this.#face, face, () => [face && avatar(face)]);

    const { lifted, tower } = this.#gestures;
    this.#count.setAttribute("aria-label", say("page.table.how_many"));
    renderOnChange(this.#count, [tower, lifted], () =>
      tower.length > 1 ? [1, 3].map((count) => this.#countButton(count)) : [],
    );
  }

  /** @param {number} count */
  #countButton(count) {
    const gestures = this.#gestures;
    const isAllowed = gestures.choices().some((pieces) => pieces.length === count);
    return html(
      "button",
      {
        class: isAllowed ? "" : "forbidden",
        "aria-label": say("page.table.lift", { count }),
        "aria-pressed": String(count === gestures.lifted.length),
        "data-key": `lift-${count}`,
        onclick: () => gestures.liftCount(count),
      },
      picture("-36 -116 72 118", towerShape(gestures.tower.slice(-count))),
      String(count),
    );
  }
}
