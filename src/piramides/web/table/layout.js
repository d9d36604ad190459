// Where everything stands, in pixels. It follows from the towers and the space alone.
//
// Each pyramid has a place of its own, and a tower stands on that of its bottom pyramid. The small
// ones are at the front, since the towers on large ones grow tallest. When a tower would hide
// another, all are drawn a little smaller. Only in a rare crowd does a tower leave its place.

import { COLUMNS, columnOf, heightOf, sizeOf, levels } from "./shapes.js";

// In the drawings' units.
const COLUMN = 76;
const HEADROOM = 12;
const FOOTROOM = 14;
/** Nine positions in ten fit in this height, and 199 in 200 in the next. */
const USUAL_HEIGHT = 400;
const MOST_HEIGHT = 540;

/** By size, how far up the table a row is, and how wide it is, since the table recedes. */
const ROWS = [
  { up: 0, width: 1 },
  { up: 0.26, width: 0.97 },
  { up: 0.57, width: 0.94 },
];
const MARGIN_PX = 6;
/** The least height of a tower's button, which a finger must be able to hit. */
const FINGER_PX = 44;

/** @typedef {ReturnType<typeof layOut>} Layout */

/**
 * @param {Tower[]} towers
 * @param {number} width
 * @param {number} height
 */
export function layOut(towers, width, height) {
  const front = height * (1 - FOOTROOM / USUAL_HEIGHT);
  const across = (width - 2 * MARGIN_PX) / COLUMNS.length;
  const column = Math.min(across, (1.9 * COLUMN * front) / USUAL_HEIGHT);
  const usual = Math.min(column / COLUMN, front / USUAL_HEIGHT);
  const home = (/** @type {Piece} */ piece) => {
    const row = ROWS[sizeOf(piece)];
    return { x: width / 2 + (columnOf(piece) - 2) * column * row.width, y: front * (1 - row.up) };
  };
  const files = COLUMNS.map((_, n) =>
    towers
      .filter(([bottom]) => columnOf(bottom) === n)
      .sort((one, other) => sizeOf(one[0]) - sizeOf(other[0])),
  );
  const fits = files.flatMap((file) =>
    file.map(
      (tower, n) => (home(tower[0]).y - (file[n + 1] ? home(file[n + 1][0]).y : 0)) / need(tower),
    ),
  );
  let scale = Math.min(usual, ...fits);
  if (scale < (usual * USUAL_HEIGHT) / MOST_HEIGHT) {
    const deepest = Math.max(...files.map((file) => file.reduce((sum, one) => sum + need(one), 0)));
    scale = Math.min(usual, front / deepest);
  }
  /** @type {Record<Piece, {x: number, y: number, height: number}>} */
  const places = {};
  for (const file of files) {
    const floors = floorsOf(file, (tower) => home(tower[0]).y, scale, front);
    file.forEach((tower, n) => {
      const { x } = home(tower[0]);
      levels(tower).forEach(
        (up, height) => (places[tower[height]] = { x, y: floors[n] - up * scale, height }),
      );
    });
  }
  /** The button of the tower on a pyramid's place, or of that place if it is empty. */
  const cell = (/** @type {Piece} */ piece) => {
    const file = files[columnOf(piece)];
    const tower = file.find(([bottom]) => bottom === piece);
    const { x, y } = tower ? places[piece] : home(piece);
    const [bottom, behind] = [y + 8 * scale, tower && file[file.indexOf(tower) + 1]];
    const wanted = Math.max(FINGER_PX, (tower ? need(tower) + 16 : 50) * scale);
    const top = Math.max(0, bottom - wanted, behind ? places[behind[0]].y + 8 * scale : 0);
    const across = column * ROWS[sizeOf(piece)].width;
    return { left: x - across / 2, top, width: across, height: bottom - top };
  };
  return { scale, usual, home, cell, places };
}

/** @param {Tower} tower */
function need(tower) {
  return heightOf(tower) + HEADROOM;
}

/**
 * Stands each of a column's towers on its place, or as near to it as hides none.
 * @param {Tower[]} file Front first.
 * @param {(tower: Tower) => number} homeOf
 * @param {number} scale
 * @param {number} front
 */
function floorsOf(file, homeOf, scale, front) {
  const floors = file.map(homeOf);
  for (let n = file.length - 1; n >= 0; n--)
    floors[n] = Math.max(floors[n], (floors[n + 1] ?? 0) + need(file[n]) * scale);
  for (let n = 0; n < file.length; n++)
    floors[n] = Math.min(floors[n], n ? floors[n - 1] - need(file[n - 1]) * scale : front);
  return floors;
}
