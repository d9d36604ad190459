// The table on screen. It knows no rules: it is told what stands where, and what is lit.

import { after } from "../core/clock.js";
import { html, svg } from "../core/elements.js";
import { icon } from "../core/icons.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { click } from "../core/sounds.js";
import { colourOf, listed, pieceName, say } from "../core/words.js";
import { arrowShape, trailShape } from "./arrow.js";
import { layOut } from "./layout.js";
import * as motion from "./motion.js";
import { pieceElement } from "./piece.js";
import { PIECES, sizeOf, topOf } from "./shapes.js";

/** @import { Arrow } from "./arrow.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Pose } from "./motion.js" */

const LIFT = 16;

/**
 * @typedef {object} BoardState
 * @property {Tower[]} towers
 * @property {Tower} locked
 * @property {Turn} [last]
 * @property {Turn | null} [suggested]
 * @property {Turn | null} [danger] The move that the suggested one forestalls or avoids.
 * @property {Tower} lifted
 * @property {(Piece | null)[]} landings Top pyramids, and null for the table.
 * @property {Tower} marked
 * @property {boolean} [isNumbered] Whether the marked pyramids are a figure, in order.
 * @property {Piece} [ringed] The bottom of the tower that is being read.
 * @property {Piece} [refusedAt] A pyramid of the tower to cross out for a moment.
 * @property {boolean} isGoal Whether the marked pyramids have just scored.
 * @property {boolean} isActive
 */

export class Board {
  /** @type {BoardState} */
  state = {
    towers: [],
    locked: [],
    lifted: [],
    landings: [],
    marked: [],
    isGoal: false,
    isActive: false,
  };
  /** @type {{x: number, y: number} | null} */
  carriedTo = null;

  #ground = svg("svg", { class: "ground", "aria-hidden": "true" });
  #overlay = svg("svg", { class: "ground overlay", "aria-hidden": "true" });
  #pieces = Object.fromEntries(PIECES.map((piece) => [piece, pieceElement(piece)]));
  #cross = html("div", { class: "cross" }, icon("close"));
  /** One button for each pyramid's place. They are never rebuilt, so focus stays put. */
  cells = Object.fromEntries(
    PIECES.map((piece) => [piece, html("button", { class: "cell", "data-spot": piece })]),
  );
  element = html(
    "div",
    { class: "board", role: "group" },
    this.#ground,
    ...Object.values(this.cells),
    ...Object.values(this.#pieces),
    this.#overlay,
    this.#cross,
  );
  /** Kept, since asking the element would make the browser lay the page out in mid-drawing. */
  #size = { width: 0, height: 0 };
  /** How things were last drawn. @type {{towers: Tower[], poses: Record<Piece, Pose>} | undefined} */
  #drawn;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#drawn = undefined;
      this.draw();
    }).observe(this.element);
  }

  /** @param {Piece} piece */
  towerOf(piece) {
    return this.state.towers.find((tower) => tower.includes(piece)) ?? [];
  }

  /** @param {Piece} spot */
  towerOn(spot) {
    return this.state.towers.find((tower) => tower[0] === spot);
  }

  layout() {
    return layOut(this.state.towers, this.#size.width, this.#size.height);
  }

  draw() {
    const { towers, marked, isActive, isGoal, isNumbered } = this.state;
    if (!towers.length) return;
    const layout = this.layout();
    const focused = PIECES.find((spot) => this.cells[spot] === document.activeElement);
    this.element.setAttribute("aria-label", say("page.table.name"));
    const flags = {
      active: isActive,
      goal: isGoal,
      numbered: Boolean(isNumbered && marked.length),
    };
    for (const [name, isOn] of Object.entries(flags)) this.element.classList.toggle(name, isOn);
    for (const piece of PIECES) this.#drawCell(piece, layout);
    if (focused && this.cells[focused].hidden) this.cells[this.towerOf(focused)[0]].focus();
    if (!this.#size.width) return;
    for (const piece of PIECES) this.#markPiece(piece, layout);
    this.#movePieces(layout);
    render(this.#ground, groundView, {
      patches: this.#patches(layout),
      trail: this.#trail(layout),
    });
    render(this.#overlay, arrowsView, {
      suggestion: this.#arrow(this.state.suggested, layout),
      danger: this.#arrow(this.state.danger, layout),
    });
    this.#drawCross(layout);
  }

  /** @param {Layout} layout */
  #drawCross({ places, scale }) {
    const { refusedAt } = this.state;
    this.#cross.hidden = !refusedAt;
    if (!refusedAt) return;
    const { x, y } = places[topOf(this.towerOf(refusedAt))];
    Object.assign(this.#cross.style, { left: `${x}px`, top: `${Math.max(24, y - 40 * scale)}px` });
  }

  /**
   * What lies flat on the table: empty places, shadows, and where the last move landed.
   * @param {Layout} layout
   * @returns {Patch[]}
   */
  #patches({ home, places, scale, usual }) {
    const { last, ringed } = this.state;
    const moved = last?.goal ? undefined : last?.lifted?.[0];
    const landing = moved && this.towerOf(moved)[0];
    return PIECES.map((piece) => {
      const isTaken = Boolean(this.towerOn(piece));
      const { x, y } = isTaken ? places[piece] : home(piece);
      const radius = (setup.widths[sizeOf(piece)] / 2) * (isTaken ? scale : usual);
      const mark = piece === ringed ? "ringed" : piece === landing && "landed";
      return {
        x,
        y,
        radius,
        colour: colourOf(piece),
        style: mark || (isTaken ? "shadow" : "empty"),
      };
    });
  }

  /**
   * The path of the last move, from where it stood. It is drawn behind every pyramid.
   * @param {Layout} layout
   * @returns {Arrow | undefined}
   */
  #trail({ places, home, scale }) {
    const { lifted, left, goal } = this.state.last ?? {};
    if (!lifted || goal || this.state.danger) return; // Three lines would be a tangle.
    const [from, to] = [left ? places[left] : home(lifted[0]), places[lifted[0]]];
    const start = { x: from.x, y: from.y - (left ? setup.heights[sizeOf(left)] + 6 : 0) * scale };
    return { start, end: { x: to.x, y: to.y - 20 * scale }, scale, width: this.#size.width };
  }

  /**
   * An arc to where a move would put its pyramids.
   * @param {Turn | null | undefined} move
   * @param {Layout} layout
   */
  #arrow(move, { places, home, scale }) {
    const { lifted, onto } = move ?? {};
    if (!lifted) return;
    const [from, to] = [places[lifted[0]], onto ? places[onto] : home(lifted[0])];
    const end = { x: to.x, y: to.y - scale * (onto ? 0.7 * setup.heights[sizeOf(onto)] : 12) };
    return { start: { x: from.x, y: from.y - 24 * scale }, end, scale, width: this.#size.width };
  }

  /**
   * @param {Piece} piece
   * @param {Layout} layout
   */
  #markPiece(piece, { places }) {
    const { lifted, locked, marked, landings, last, isGoal, suggested } = this.state;
    const [element, tower] = [this.#pieces[piece], this.towerOf(piece)];
    const isInTheAir = lifted.includes(piece) ? 80 : last?.lifted?.includes(piece) ? 20 : 0;
    element.style.zIndex = String(4 + places[piece].height + isInTheAir);
    const flags = {
      lifted: lifted.includes(piece),
      marked: marked.includes(piece),
      suggested: Boolean(suggested?.lifted?.includes(piece)),
      landing: landings.includes(piece),
      // One padlock serves a trio.
      locked: !isGoal && piece === topOf(tower.filter((one) => locked.includes(one))),
    };
    for (const [name, isOn] of Object.entries(flags)) element.classList.toggle(name, isOn);
    const [order, number] = [element.querySelector("text"), String(marked.indexOf(piece) + 1)];
    if (order && order.textContent !== number) order.textContent = number;
  }

  /** @param {Layout} layout */
  #movePieces(layout) {
    const [{ towers }, before] = [this.state, this.#drawn];
    const poses = Object.fromEntries(PIECES.map((piece) => [piece, this.#poseOf(piece, layout)]));
    const baseIn = (/** @type {Tower[]} */ some, /** @type {Piece} */ piece) =>
      some.find((tower) => tower.includes(piece))?.[0];
    const moved = PIECES.filter(
      (piece) => before && baseIn(before.towers, piece) !== baseIn(towers, piece),
    );
    // In a move, no more than one pyramid is left alone.
    const fallen = before?.towers.find(
      (was) => was.length > 2 && was.every((one) => this.towerOn(one)),
    );
    for (const piece of PIECES) {
      const [element, from, to] = [this.#pieces[piece], before?.poses[piece], poses[piece]];
      const transform = motion.transformOf(to);
      if (from && motion.transformOf(from) === transform) continue;
      element.style.transform = transform;
      if (!from || this.carriedTo || !motion.mayMove()) continue;
      if (!moved.includes(piece)) motion.glide(element, from, to);
      else if (!fallen?.includes(piece)) motion.hop(element, from, to);
      else motion.tumble(element, from, to, fallen.length - 1 - fallen.indexOf(piece));
    }
    if (moved.length)
      clickOnLanding(fallen ? moved.length : 1, fallen ? motion.TUMBLE_MS : motion.HOP_MS);
    this.#drawn = { towers, poses };
  }

  /**
   * @param {Piece} piece
   * @param {Layout} layout
   * @returns {Pose}
   */
  #poseOf(piece, { places, scale }) {
    const [{ lifted }, { x, y }] = [this.state, places[piece]];
    if (!lifted.includes(piece)) return { x, y, scale };
    if (!this.carriedTo) return { x, y: y - LIFT * scale, scale };
    return {
      x: this.carriedTo.x,
      y: y + this.carriedTo.y - places[lifted[0]].y + 20 * scale,
      scale,
    };
  }

  /**
   * @param {Piece} spot
   * @param {Layout} layout
   */
  #drawCell(spot, layout) {
    const { lifted, locked, landings } = this.state;
    const [cell, tower] = [this.cells[spot], this.towerOn(spot)];
    const isHome = spot === lifted[0] && landings.includes(null);
    const isLanding = tower ? landings.includes(topOf(tower)) : isHome;
    cell.hidden = !tower && !isHome;
    if (cell.hidden) return;
    for (const [side, pixels] of Object.entries(layout.cell(spot)))
      cell.style.setProperty(side, `${pixels}px`);
    cell.classList.toggle("landing", isLanding);
    render(cell, homeView, isHome);
    if (!tower) return cell.removeAttribute("aria-label");
    const notes = [
      say("page.table.tower", { count: tower.length, pieces: listed(tower.map(pieceName)) }),
      locked.includes(topOf(tower)) && say("page.table.is_locked"),
      lifted.includes(topOf(tower)) && say("page.table.is_lifted", { count: lifted.length }),
      isLanding && say("page.table.is_landing"),
    ];
    cell.setAttribute("aria-label", notes.filter(Boolean).join(" "));
  }
}

/**
 * @param {number} pieces How many land, one after another.
 * @param {number} ms How long each travels.
 */
function clickOnLanding(pieces, ms) {
  const flight = motion.mayMove() ? ms * motion.TOUCHDOWN : 0;
  for (let n = 0; n < pieces; n++) after(flight + n * motion.TUMBLE_STAGGER_MS, click);
}

/** @typedef {{x: number, y: number, radius: number, colour: string, style: string}} Patch */

/** @param {{patches: Patch[], trail?: Arrow}} data */
function groundView({ patches, trail }) {
  const ellipses = patches.map(({ x, y, radius, colour, style }) => {
    const rx = radius * (style === "empty" ? 0.9 : style === "shadow" ? 1.08 : 1.3);
    const outline = { cx: x, cy: y - 0.06 * radius, rx, ry: 0.3 * rx };
    return svg("ellipse", { class: `${style} ${colour}`, ...outline });
  });
  return [...ellipses, trail && trailShape(trail)];
}

/** @param {{suggestion?: Arrow, danger?: Arrow}} arrows */
function arrowsView({ suggestion, danger }) {
  return [
    danger && arrowShape(danger, "peril"),
    suggestion && arrowShape(suggestion, "suggestion"),
  ];
}

function homeView() {
  return [html("span", {}, say("page.table.to_the_table")), icon("down")];
}
