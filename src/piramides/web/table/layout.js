// Where everything stands, in pixels. It follows from the towers and the space alone.

import { COLUMNS, columnOf, heightOf, levels, sizeOf } from "./shapes.js";

// In the drawings' units.
const COLUMN = 74;
const HEADROOM = 16;
const FOOTROOM = 11;
const EMPTY_SHELF = 20;
/** Most positions need less, so the pyramids seldom change size. */
const USUAL_HEIGHT = 350;
const MARGIN_PX = 4;
/** A shelf is also the height of its towers' buttons, which a finger must be able to hit. */
const LOWEST_SHELF_PX = 44;

/**
 * @param {Tower[]} towers
 * @param {number} width
 * @param {number} height
 */
export function layOut(towers, width, height) {
  const needs = [0, 1, 2].map((shelf) => {
    const heights = towers.filter((tower) => sizeOf(tower[0]) === shelf).map(heightOf);
    return Math.max(EMPTY_SHELF, ...heights) + HEADROOM + FOOTROOM;
  });
  const need = needs[0] + needs[1] + needs[2];
  const [across, room] = [width - 2 * MARGIN_PX, height - 2 * MARGIN_PX];
  const column = across / COLUMNS.length;
  let scale = Math.max(0, Math.min(column / COLUMN, room / Math.max(need, USUAL_HEIGHT)));
  const tall = (/** @type {number} */ own) => Math.max(LOWEST_SHELF_PX, own * scale);
  const spare = () => room - needs.reduce((sum, own) => sum + tall(own), 0);
  while (spare() < -0.01 && scale > 0.1) scale *= 0.99;
  let bottom = MARGIN_PX;
  const shelves = needs.map((own) => {
    const top = bottom;
    bottom += tall(own) + spare() / needs.length;
    return { top, height: bottom - top, floor: bottom - FOOTROOM * scale };
  });

  /** A pyramid's home spot, and the cell around it. */
  const spot = (/** @type {Piece} */ piece) => {
    const { top, height, floor } = shelves[sizeOf(piece)];
    const left = MARGIN_PX + columnOf(piece) * column;
    return { x: left + column / 2, y: floor, left, top, width: column, height };
  };

  /** @type {Record<Piece, {x: number, y: number, height: number}>} */
  const places = {};
  for (const tower of towers) {
    const { x, y } = spot(tower[0]);
    levels(tower).forEach((up, n) => (places[tower[n]] = { x, y: y - up * scale, height: n }));
  }
  return { scale, shelves, spot, places, width };
}
