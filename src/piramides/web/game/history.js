// The latest moves, as small pyramids. A screen reader gets a sentence for each instead.

import { html } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { say } from "../core/words.js";
import { heightOf, picture, towerShape } from "../table/shapes.js";
import { thumbnail } from "./cards.js";

/** @import { Narrator } from "./narrator.js" */

/** In pixels to a unit of the drawings. It is the same for all, so that sizes can be compared. */
const SCALE = 0.42;

/**
 * Newest first, as the items of a list.
 * @param {{moves: Turn[], narrator: Narrator}} data
 */
export function historyItems({ moves, narrator }) {
  const item = (/** @type {Turn} */ turn) => {
    const sentence = `${narrator.turn(turn)} ${narrator.goal(turn)}`;
    const name = narrator.label(turn.seat);
    const drawn = html(
      "span",
      { class: "move", "aria-hidden": "true", title: sentence },
      html("small", {}, String(turn.number)),
      html("bdi", {}, turn.by_stand_in ? say("name.stand_in", { name }) : name),
      turn.timed_out && icon("history"),
      ...moveShapes(turn),
      turn.goal && thumbnail(narrator.card(turn.goal)),
    );
    return html("li", { value: turn.number }, drawn, html("span", { class: "unseen" }, sentence));
  };
  return moves.map(item).reverse();
}

/** @param {{moves: Turn[], narrator: Narrator}} data */
export function historyView(data) {
  return html("ol", { class: "history" }, ...historyItems(data));
}

/** @param {Turn} turn */
function moveShapes({ kind, lifted, onto }) {
  if (!lifted) return kind === "pass" ? [say("page.pass")] : [icon("cards"), icon("exchange")];
  const landing = onto ? smallTower([onto]) : html("span", { class: "to-table" }, icon("table"));
  return [smallTower(lifted), icon("next"), landing];
}

/** @param {Tower} tower */
function smallTower(tower) {
  const height = heightOf(tower) + 6;
  const shape = picture(`-36 ${4 - height} 72 ${height}`, towerShape(tower));
  Object.assign(shape.style, { width: `${72 * SCALE}px`, height: `${height * SCALE}px` });
  return shape;
}
