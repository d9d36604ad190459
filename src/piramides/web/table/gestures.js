// Lifting and landing, by tap, by drag or by keyboard.

import { sound } from "../core/sounds.js";
import { PIECES, columnOf, sizeOf, topOf } from "./shapes.js";

/** @import { Board } from "./board.js" */

const DRAG_STARTS_AT_PX = 9;
const DOUBLE_TAP_MS = 400;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  /** @type {Tower} */
  lifted = [];
  /**
   * What the server says may be lifted.
   * @type {Piece[]}
   */
  lifts = [];

  #board;
  #changed;
  #attempt;
  /** @type {{x: number, y: number, spot: Piece} | null} */
  #press = null;
  #justDragged = false;
  #landedAt = 0;
  /** @type {Piece | undefined} */
  #landedOn;

  /**
   * @param {Board} board
   * @param {() => void} changed
   * @param {(path: string) => void} attempt Gets a move such as "r3-g3", legal or not.
   */
  constructor(board, changed, attempt) {
    this.#board = board;
    this.#changed = changed;
    this.#attempt = attempt;
    const { element } = board;
    element.addEventListener("click", (event) => {
      if (!this.#justDragged) this.#tap(spotOf(event.target));
    });
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#carry(event));
    element.addEventListener("pointerup", (event) => this.#drop(event));
    element.addEventListener("pointercancel", () => this.putDown());
  }

  /** One pyramid, the trio, or both: whichever of the tower's may be lifted. */
  choices(tower = this.#board.towerOf(this.lifted[0])) {
    const bottoms = tower.filter((piece) => this.lifts.includes(piece)).reverse();
    return bottoms.map((piece) => tower.slice(tower.indexOf(piece)));
  }

  /** @param {Tower} pieces */
  lift(pieces) {
    this.lifted = pieces;
    sound("lift");
    this.#changed();
  }

  release() {
    this.lifted = [];
    this.#press = this.#board.carriedTo = null;
  }

  putDown() {
    this.release();
    this.#changed();
  }

  /** @param {Piece | undefined} spot */
  #tap(spot) {
    const tower = spot ? this.#board.towerOn(spot) : undefined;
    if (tower?.includes(this.lifted[0])) {
      const larger = this.choices().find((pieces) => pieces.length > this.lifted.length);
      return larger ? this.lift(larger) : this.putDown();
    }
    if (this.lifted.length) {
      [this.#landedAt, this.#landedOn] = [Date.now(), spot];
      return this.#land(tower);
    }
    if (!tower) return;
    const [first] = this.choices(tower);
    // The second half of a double tap on a landing should not be told off.
    if (!first && spot === this.#landedOn && Date.now() - this.#landedAt < DOUBLE_TAP_MS) return;
    // Any move of a pyramid that cannot be lifted gets the reason why.
    return first ? this.lift(first) : this.#attempt(`${topOf(tower)}-t`);
  }

  /** @param {Tower | undefined} tower With none, the table. */
  #land(tower) {
    if (!tower && this.#board.towerOn(this.lifted[0])) return this.putDown();
    this.#attempt(`${this.lifted[0]}-${tower ? topOf(tower) : "t"}`);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const spot = spotOf(event.target);
    const mayDrag = spot && this.#board.towerOn(spot) && event.isPrimary && event.button === 0;
    this.#press = mayDrag ? { ...this.#pointOf(event), spot } : null;
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const [press, point] = [this.#press, this.#pointOf(event)];
    if (!press || !event.isPrimary || !event.buttons) return;
    if (!this.#board.carriedTo) {
      if (Math.hypot(point.x - press.x, point.y - press.y) < DRAG_STARTS_AT_PX) return;
      const tower = this.#board.towerOf(press.spot);
      // A finger that slips while it taps a landing is not lifting that tower.
      if (this.lifted.length && !tower.includes(this.lifted[0])) return;
      const grabbed = this.lifted.length ? this.lifted : this.#grabbed(tower, press.y);
      if (!grabbed) {
        this.#press = null;
        return this.#tap(press.spot);
      }
      this.#board.element.setPointerCapture(event.pointerId);
      this.lift(grabbed);
    }
    this.#board.carriedTo = point;
    this.#board.draw();
  }

  /**
   * The trio, if it was taken by its bottom pyramid, and otherwise the top.
   * @param {Tower} tower
   * @param {number} y
   */
  #grabbed(tower, y) {
    const [first, trio] = this.choices(tower);
    const { places } = this.#board.layout();
    return trio && y > places[trio[1]].y && y <= places[trio[0]].y ? trio : first;
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const press = this.#press;
    this.#press = null;
    if (!press || !this.#board.carriedTo) return;
    this.#justDragged = true;
    setTimeout(() => (this.#justDragged = false));
    const target = document.elementFromPoint(event.clientX, event.clientY);
    if (!this.#board.element.contains(target)) return this.putDown();
    const spot = spotOf(target);
    if (spot !== press.spot) return this.#land(spot ? this.#board.towerOn(spot) : undefined);
    this.#board.carriedTo = null;
    this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const spot = spotOf(event.target);
    if (!spot || event.ctrlKey || event.metaKey || event.altKey) return;
    const tower = this.#board.towerOf(this.lifted[0] ?? spot);
    const counted = this.choices(tower).find((pieces) => String(pieces.length) === event.key);
    if (event.key in ARROWS) this.#step(spot, ARROWS[event.key]);
    else if (counted) this.lift(counted);
    else if (/^[13]$/.test(event.key) && !this.choices(tower).length) this.#tap(spot);
    else if (event.key === "Escape") this.putDown();
    else if (/^[tm]$/i.test(event.key) && this.lifted.length) this.#land(undefined);
    else return;
    event.preventDefault();
  }

  /**
   * Focus the nearest tower in that direction.
   * @param {Piece} from
   * @param {number[]} direction
   */
  #step(from, [right, down]) {
    const ahead = PIECES.filter((spot) => !this.#board.cells[spot].hidden)
      .map((spot) => {
        const [x, y] = [columnOf(spot) - columnOf(from), sizeOf(spot) - sizeOf(from)];
        return { spot, forward: x * right + y * down, aside: Math.abs(x * down + y * right) };
      })
      .filter(({ forward }) => forward > 0)
      .sort((one, other) => one.aside - other.aside || one.forward - other.forward);
    if (ahead.length) this.#board.cells[ahead[0].spot].focus();
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const { left, top } = this.#board.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}

/** @param {EventTarget | null} target */
function spotOf(target) {
  return target instanceof HTMLElement ? target.dataset.spot : undefined;
}
