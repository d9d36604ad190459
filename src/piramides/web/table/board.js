// The table on screen. It knows no rules: it is told what stands where, and what is lit.

import { html, svg } from "../core/elements.js";
import { render } from "../core/render.js";
import { icon } from "../core/icons.js";
import { setup } from "../core/setup.js";
import { listed, pieceName, say } from "../core/words.js";
import { arrowShape } from "./arrow.js";
import { layOut } from "./layout.js";
import { PIECES, drawing, sizeOf, topOf } from "./shapes.js";

const LIFT = 14;
/** Where the base's middle is, in a pyramid's own element. */
const ORIGIN = { x: 40, y: 76 };

/**
 * @typedef {object} BoardState
 * @property {Tower[]} towers
 * @property {Tower} locked
 * @property {Turn} [last]
 * @property {Turn | null} [suggested]
 * @property {Tower} lifted
 * @property {(Piece | null)[]} landings Top pyramids, and null for the table.
 * @property {Tower} marked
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
  /** One button for each home spot. They are never rebuilt, so focus stays put. */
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

  constructor() {
    new ResizeObserver(() => this.draw()).observe(this.element);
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
    return layOut(this.state.towers, this.element.clientWidth, this.element.clientHeight);
  }

  draw() {
    if (!this.state.towers.length || !this.element.clientWidth) return;
    const layout = this.layout();
    this.element.setAttribute("aria-label", say("page.table.name"));
    this.element.classList.toggle("active", this.state.isActive);
    this.element.classList.toggle("marking", this.state.marked.length > 0);
    this.element.classList.toggle("goal", this.state.isGoal);
    const arrow = this.#suggestion(layout);
    const [origin, trail] = arrow ? [] : this.#lastMove(layout);
    this.#ground.replaceChildren(...this.#shelves(layout), origin ?? "");
    this.#overlay.replaceChildren(arrow ?? trail ?? "");
    const focused = PIECES.find((spot) => this.cells[spot] === document.activeElement);
    for (const piece of PIECES) {
      this.#drawPiece(piece, layout);
      this.#drawCell(piece, layout);
    }
    this.#drawCross(layout);
    if (focused && this.cells[focused].hidden) this.cells[this.towerOf(focused)[0]].focus();
    // The first drawing should not glide in from a corner.
    requestAnimationFrame(() => this.element.classList.add("settled"));
  }

  /** @param {ReturnType<typeof layOut>} layout */
  #drawCross({ places, scale }) {
    const { refusedAt } = this.state;
    this.#cross.hidden = !refusedAt;
    if (!refusedAt) return;
    const { x, y } = places[topOf(this.towerOf(refusedAt))];
    Object.assign(this.#cross.style, { left: `${x}px`, top: `${Math.max(24, y - 40 * scale)}px` });
  }

  /** @param {ReturnType<typeof layOut>} layout */
  #shelves({ shelves, spot, scale, width }) {
    /** @type {(style: string, top: number, height: number) => SVGElement[]} */
    const bands = (style, top, height) =>
      shelves.map(({ floor }) =>
        svg("rect", { class: style, y: floor + top * scale, width, height: height * scale }),
      );
    const ledges = [...bands("under", 12, 5), ...bands("face", 6, 6), ...bands("top", -11, 17)];
    const homes = PIECES.filter((piece) => !this.towerOn(piece)).map((piece) => {
      const { x, y, height } = spot(piece);
      const fit = Math.min(scale, (height - 12) / setup.heights[sizeOf(piece)]);
      return drawing(`outline-${piece[1]}`, x, y, fit * 0.8);
    });
    return [svg("g", { class: "shelves" }, ...ledges), svg("g", { class: "homes" }, ...homes)];
  }

  /**
   * A solid arc, to where a hint would put its pyramids.
   * @param {ReturnType<typeof layOut>} layout
   */
  #suggestion({ places, spot, scale }) {
    const { lifted, onto } = this.state.suggested ?? {};
    if (!lifted) return;
    const from = places[lifted[0]];
    const to = onto ? places[onto] : spot(lifted[0]);
    const end = { x: to.x, y: to.y - scale * (onto ? 0.7 * setup.heights[sizeOf(onto)] : 12) };
    const start = { x: from.x, y: from.y - 24 * scale };
    return arrowShape("suggestion", start, end, scale, this.element.clientWidth);
  }

  /**
   * The ghost of what last moved, where it stood, and an arrow from there to where it landed.
   * @param {ReturnType<typeof layOut>} layout
   */
  #lastMove({ places, spot, scale, width }) {
    const { last, lifted } = this.state;
    if (!last?.lifted || last.goal || lifted.length) return [];
    const [piece] = last.lifted;
    const [base, to] = [last.left ? places[last.left] : spot(piece), places[piece]];
    const rise = last.left ? setup.rises[sizeOf(last.left)][sizeOf(piece)] : 0;
    const [x, y, height] = [base.x, base.y - rise * scale, setup.heights[sizeOf(piece)] * scale];
    // An empty shelf is low, so a ghost on it may have to shrink.
    const fit = last.left ? 1 : Math.min(1, (spot(piece).height - 12) / height);
    const ghost = [`piece-${piece}`, `outline-${piece[1]}`].map((id) =>
      drawing(id, x, y, scale * fit),
    );
    const start = { x, y: y - 0.75 * height * fit };
    const tip = topOf(last.lifted);
    const end = { x: to.x, y: places[tip].y - (setup.heights[sizeOf(tip)] + 2) * scale };
    return [svg("g", { class: "origin" }, ...ghost), arrowShape("trail", start, end, scale, width)];
  }

  /**
   * @param {Piece} piece
   * @param {ReturnType<typeof layOut>} layout
   */
  #drawPiece(piece, { places, scale }) {
    const { lifted, locked, marked, landings, isGoal } = this.state;
    const element = this.#pieces[piece];
    const [isLifted, isLocked] = [lifted.includes(piece), locked.includes(piece)];
    let { x, y } = places[piece];
    if (isLifted && this.carriedTo) {
      x = this.carriedTo.x;
      y += this.carriedTo.y - places[lifted[0]].y + 20 * scale;
    } else if (isLifted) {
      y -= LIFT * scale;
    }
    element.style.transform = `translate(${x - ORIGIN.x * scale}px, ${y - ORIGIN.y * scale}px) scale(${scale})`;
    const isFlying = this.state.last?.lifted?.includes(piece);
    element.style.zIndex = String(2 + places[piece].height + (isLifted ? 40 : isFlying ? 20 : 0));
    element.classList.toggle("lifted", isLifted);
    element.classList.toggle("carried", isLifted && Boolean(this.carriedTo));
    element.classList.toggle("landed", Boolean(isFlying) && !isGoal && !this.state.last?.goal);
    element.classList.toggle("locked", isLocked && !isGoal);
    element.classList.toggle("covered", topOf(this.towerOf(piece)) !== piece);
    element.classList.toggle("marked", marked.includes(piece));
    element.classList.toggle("landing", landings.includes(piece));
  }

  /**
   * @param {Piece} spot
   * @param {ReturnType<typeof layOut>} layout
   */
  #drawCell(spot, layout) {
    const { lifted, locked, landings } = this.state;
    const [cell, tower] = [this.cells[spot], this.towerOn(spot)];
    const isHome = spot === lifted[0] && landings.includes(null);
    const isLanding = tower ? landings.includes(topOf(tower)) : isHome;
    const { left, top, width, height } = layout.spot(spot);
    cell.hidden = !tower && !isHome;
    cell.style.inset = `${top}px auto auto ${left}px`;
    Object.assign(cell.style, { width: `${width}px`, height: `${height}px` });
    cell.classList.toggle("landing", isLanding);
    render(cell, cellView, isHome);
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

/** @param {boolean} isHome */
function cellView(isHome) {
  return isHome ? [icon("down"), html("span", {}, say("page.table.to_the_table"))] : [];
}

/** @param {Piece} piece */
function pieceElement(piece) {
  const [width, height] = [setup.widths[sizeOf(piece)], setup.heights[sizeOf(piece)]];
  /**
   * @param {string} style
   * @param {string} place
   */
  const padlock = (style, place) =>
    svg(
      "g",
      { class: style, transform: place },
      svg("circle", { r: 13 }),
      drawing("padlock", 0, 0, 0.85),
    );
  return svg(
    "svg",
    {
      class: "piece",
      "data-piece": piece,
      viewBox: `${-ORIGIN.x} ${-ORIGIN.y} 80 80`,
      "aria-hidden": "true",
    },
    svg("use", { class: "halo", href: `#outline-${piece[1]}` }),
    drawing(`piece-${piece}`),
    svg("path", { class: "arrow", d: `M-7 ${-height - 13}l7 7 7-7` }),
    padlock("padlock on-top", `translate(22 ${15 - height}) scale(0.85)`),
    padlock("padlock at-side", `translate(${width / 2 + 2} -12) scale(0.6)`),
  );
}
