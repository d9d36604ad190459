// Lifting and landing, by tap, by drag or by keyboard.

import { after, now } from "../core/clock.js";
import { sound } from "../core/sounds.js";
import { PIECES, columnOf, sizeOf, topOf } from "./shapes.js";

/** @import { Board } from "./board.js" */

const DRAG_STARTS_AT_PX = 9;
const SHAKY_TAP_PX = 20;
const DOUBLE_TAP_MS = 400;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} GestureListener
 * @property {() => void} liftChanged
 * @property {(piece: Piece, onto: Piece | null) => void} attempt Gets a move, legal or not. Null is the table.
 * @property {(spot: Piece) => boolean} points Hears each tap on a tower first, and may keep it.
 * @property {() => void} putBackFromAPair Hears the tap that would lift a trio from a taller tower.
 */

export class Gestures {
  /** @type {Tower} */
  lifted = [];
  /**
   * What the backend says may be lifted.
   * @type {Piece[]}
   */
  lifts = [];

  #board;
  #listener;
  /** @type {{x: number, y: number, spot: Piece, pointer: number, hasTravelled?: boolean} | null} */
  #press = null;
  #justDragged = false;
  #landedAt = 0;
  /** @type {Piece | undefined} */
  #landedOn;

  /**
   * @param {Board} board
   * @param {GestureListener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    const { element } = board;
    element.addEventListener("click", (event) => {
      if (!this.#justDragged) this.#tap(spotOf(event.target));
    });
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#carry(event));
    element.addEventListener("pointerup", (event) => this.#drop(event));
    // The system may take the finger away, as for a call, a menu or a switch of app.
    for (const type of ["pointercancel", "contextmenu"]) {
      element.addEventListener(type, () => this.#interrupt());
    }
    element.addEventListener(
      "lostpointercapture",
      ({ target }) => target === element && this.#interrupt(),
    );
  }

  /** The tower that the lifted pyramids are from. */
  get tower() {
    return this.#board.towerOf(this.lifted[0]);
  }

  /** Lists what may be lifted from a tower: one pyramid, the trio, or both. */
  choices(tower = this.tower) {
    const bottoms = tower.filter((piece) => this.lifts.includes(piece)).reverse();
    return bottoms.map((piece) => tower.slice(tower.indexOf(piece)));
  }

  /** @param {Tower} pieces */
  lift(pieces) {
    this.lifted = pieces;
    sound("lift");
    this.#listener.liftChanged();
  }

  /** @param {number} count Lifts that many, or else gets the reason why not. */
  liftCount(count, tower = this.tower) {
    const pieces = tower.slice(-count);
    if (pieces.length === count && this.lifts.includes(pieces[0])) return this.lift(pieces);
    if (tower.length === 1 && this.lifts.includes(tower[0])) return this.lift(tower);
    this.#listener.attempt(pieces[0], null);
  }

  /** Lets go without telling the listener. */
  release() {
    this.lifted = [];
    this.#press = this.#board.carriedTo = null;
  }

  putDown() {
    this.release();
    this.#listener.liftChanged();
  }

  /** @param {Piece | undefined} spot */
  #tap(spot) {
    const tower = spot ? this.#board.towerOn(spot) : undefined;
    if (tower && this.#listener.points(tower[0])) return;
    // The second half of a double tap on a landing should not be told off.
    const isSecondHalf = spot === this.#landedOn && now() - this.#landedAt < DOUBLE_TAP_MS;
    const isMeant = this.#board.state.landings.length > 0 || this.choices(tower ?? []).length > 0;
    if (isSecondHalf && !isMeant) return;
    if (tower && !this.#board.state.isActive) return this.#listener.attempt(topOf(tower), null);
    if (tower?.includes(this.lifted[0])) {
      const larger = this.choices().find((pieces) => pieces.length > this.lifted.length);
      if (larger) return this.lift(larger);
      this.putDown();
      return tower.length === 2 ? this.#listener.putBackFromAPair() : undefined;
    }
    if (this.lifted.length) {
      [this.#landedAt, this.#landedOn] = [now(), spot];
      return this.#land(tower);
    }
    if (!tower) return;
    const [first] = this.choices(tower);
    // Any move of a pyramid that cannot be lifted gets the reason why.
    return first ? this.lift(first) : this.#listener.attempt(topOf(tower), null);
  }

  /** @param {Tower | undefined} tower With none, the table. */
  #land(tower) {
    this.#board.carriedTo = null;
    this.#listener.attempt(this.lifted[0], tower ? topOf(tower) : null);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (this.#board.carriedTo) return this.#interrupt(); // A second finger.
    const spot = spotOf(event.target);
    const mayDrag = spot && this.#board.towerOn(spot) && event.isPrimary && event.button === 0;
    this.#press = mayDrag ? { ...this.#pointOf(event), spot, pointer: event.pointerId } : null;
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const [press, point] = [this.#press, this.#pointOf(event)];
    if (press?.pointer !== event.pointerId) return;
    if (!event.buttons) return this.#interrupt(); // It was let go outside the window.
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
      addEventListener("blur", () => this.#interrupt(), { once: true });
      this.lift(grabbed);
    }
    if (Math.hypot(point.x - press.x, point.y - press.y) > SHAKY_TAP_PX) press.hasTravelled = true;
    this.#board.carriedTo = point;
    this.#board.draw();
  }

  /**
   * Picks what a drag takes: the trio, if it was taken by its bottom pyramid, and otherwise the top.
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
    if (press?.pointer !== event.pointerId) return;
    this.#press = null;
    if (!this.#board.carriedTo) return;
    this.#ignoreTheClick();
    const target = document.elementFromPoint(event.clientX, event.clientY);
    if (!this.#board.element.contains(target)) return this.putDown();
    const spot = spotOf(target);
    if (spot !== press.spot) return this.#land(spot ? this.#board.towerOn(spot) : undefined);
    // A drag that barely moved was a shaky tap, which lifts. One that went out and came back does not.
    if (press.hasTravelled) return this.putDown();
    this.#board.carriedTo = null;
    this.#listener.liftChanged();
  }

  /** Ends a drag that did not end in a drop. */
  #interrupt() {
    if (this.#press && this.#board.carriedTo) this.putDown();
    this.#press = null;
  }

  #ignoreTheClick() {
    this.#justDragged = true;
    after(0, () => (this.#justDragged = false));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const spot = spotOf(event.target);
    const tower = this.#board.towerOf(this.lifted[0] ?? spot);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (spot && event.key in ARROWS) this.#step(spot, ARROWS[event.key]);
    else if (/^[13]$/.test(event.key) && tower.length) this.liftCount(Number(event.key), tower);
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
        const [x, y] = [columnOf(spot) - columnOf(from), sizeOf(from) - sizeOf(spot)];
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
