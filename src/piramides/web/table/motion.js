// How pyramids travel. Only transforms change, so the browser animates them off the page's thread.

/** @typedef {{x: number, y: number, scale: number}} Pose The middle of a pyramid's base. */

export const HOP_MS = 460;
export const TUMBLE_MS = 760;
/** The top of a tower falls first, and each pyramid this much after the one above it. */
export const TUMBLE_STAGGER_MS = 35;
/** The share of a hop or a tumble after which the pyramid first touches down. */
export const TOUCHDOWN = 0.72;

const [RISING, FALLING] = ["cubic-bezier(0.2, 0.6, 0.5, 1)", "cubic-bezier(0.5, 0, 0.9, 0.6)"];
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !prefersStillness.matches;

/** @param {Pose} pose */
export function transformOf({ x, y, scale }, degrees = 0, squash = 0) {
  const size = `scale(${scale * (1 + squash)}, ${scale * (1 - squash)})`;
  return `translate(${x}px, ${y}px) rotate(${degrees}deg) ${size}`;
}

/**
 * Up, over, and down with a bump.
 * @param {Element} element
 * @param {Pose} from
 * @param {Pose} to
 */
export function hop(element, from, to) {
  const peak = {
    ...to,
    x: from.x + 0.75 * (to.x - from.x),
    y: Math.min(from.y, to.y) - 30 * to.scale,
  };
  const frames = [
    { transform: transformOf(from), easing: RISING },
    { transform: transformOf(peak), easing: FALLING, offset: 0.42 },
    { transform: transformOf(to), offset: TOUCHDOWN },
    { transform: transformOf(to, 0, 0.07), offset: 0.82 },
    { transform: transformOf(to) },
  ];
  element.animate(frames, HOP_MS);
}

/**
 * Topples, turns over in the air, bounces and rocks to rest.
 * @param {Element} element
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} order How many pyramids stood above it.
 */
export function tumble(element, from, to, order) {
  const way = Math.sign(to.x - from.x) || (order % 2 ? 1 : -1);
  const along = (/** @type {number} */ share, /** @type {number} */ y) => ({
    ...to,
    x: from.x + share * (to.x - from.x),
    y,
  });
  const [top, turn] = [Math.min(from.y, to.y) - 46 * to.scale, 360 * way];
  const frames = [
    { transform: transformOf(from), easing: "ease-in" },
    { transform: transformOf(along(0.08, from.y), 24 * way), easing: RISING, offset: 0.16 },
    { transform: transformOf(along(0.5, top), 0.5 * turn), easing: FALLING, offset: 0.42 },
    {
      transform: transformOf(along(0.94, to.y), turn - 14 * way),
      easing: RISING,
      offset: TOUCHDOWN,
    },
    {
      transform: transformOf(along(0.98, to.y - 9 * to.scale), turn + 9 * way),
      easing: FALLING,
      offset: 0.86,
    },
    { transform: transformOf(to, turn) },
  ];
  element.animate(frames, {
    duration: TUMBLE_MS,
    delay: order * TUMBLE_STAGGER_MS,
    fill: "backwards",
  });
}

/**
 * @param {Element} element
 * @param {Pose} from
 * @param {Pose} to
 */
export function glide(element, from, to) {
  const frames = [{ transform: transformOf(from) }, { transform: transformOf(to) }];
  element.animate(frames, { duration: 160, easing: "ease-out" });
}
