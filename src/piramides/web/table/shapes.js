// Pyramids and towers, from the drawings in `art/`. The origin is the middle of a base.

import { svg } from "../core/elements.js";
import { setup } from "../core/setup.js";

export const COLUMNS = [..."rygbk"];
export const PIECES = [1, 2, 3].flatMap((size) => COLUMNS.map((colour) => colour + size));

/** From 0, which is also the row of its place, counting from the front. */
export const sizeOf = (/** @type {Piece} */ piece) => Number(piece[1]) - 1;
export const columnOf = (/** @type {Piece} */ piece) => COLUMNS.indexOf(piece[0]);
export const topOf = (/** @type {Tower} */ tower) => tower[tower.length - 1];

/**
 * How high each pyramid's base is.
 * @param {Tower} tower
 */
export function levels(tower) {
  let level = 0;
  return tower.map((piece, n) => (level += n && setup.rises[sizeOf(tower[n - 1])][sizeOf(piece)]));
}

/** @param {Tower} tower */
export function heightOf(tower) {
  return levels(tower)[tower.length - 1] + setup.heights[sizeOf(topOf(tower))];
}

/** @param {string} id */
export function drawing(id, x = 0, y = 0, scale = 1) {
  return svg("use", { href: `#${id}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/** @param {Tower} tower */
export function towerShape(tower, x = 0, y = 0) {
  return svg("g", {}, ...levels(tower).map((up, n) => drawing(`piece-${tower[n]}`, x, y - up)));
}

/**
 * A decoration: whatever it shows is also said in words nearby.
 * @param {string} viewBox
 * @param {Child[]} shapes
 */
export function picture(viewBox, ...shapes) {
  return svg("svg", { viewBox, "aria-hidden": "true" }, ...shapes);
}
