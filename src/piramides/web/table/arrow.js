// The lines that point out a move: a hint's arrow, and the last move's trail.

import { svg } from "../core/elements.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{start: Point, end: Point, scale: number, width: number}} Arrow The width is the table's. */

/**
 * A ring where a move began, and dots that grow toward where the pyramid went.
 * @param {Arrow} arrow
 */
export function trailShape({ start, end, scale, width }) {
  // Within a column, they bow out so that the towers do not hide them.
  const bow = Math.abs(start.x - end.x) < 30 * scale ? (start.x > width / 2 ? -44 : 44) * scale : 0;
  const steps = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / (15 * scale)) + 3;
  const prints = Array.from({ length: steps }, (_, step) => {
    const along = step / steps;
    const swing = 4 * along * (1 - along);
    const cx = start.x + along * (end.x - start.x) + bow * swing;
    const cy = start.y + along * (end.y - start.y) - (bow ? 0 : 22 * swing * scale);
    return svg("circle", { cx, cy, r: (step ? 1.6 + 2.2 * along : 6) * scale });
  });
  return svg("g", { class: "trail" }, ...prints);
}

/**
 * An arc whose head follows its last direction. It has an outline, so that it shows over a tower.
 * @param {Arrow} arrow
 * @param {"suggestion" | "peril"} style
 */
export function arrowShape({ start: from, end: to, scale, width }, style) {
  const isUpright = Math.abs(from.x - to.x) < 30 * scale;
  const bend = isUpright
    ? { x: from.x + 90 * scale * (from.x > width / 2 ? -1 : 1), y: (from.y + to.y) / 2 }
    : { x: (from.x + to.x) / 2, y: Math.max(-10, Math.min(from.y, to.y) - 50 * scale) };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const barbs = [-0.55, 0.55].map((turn) => {
    const [angle, length] = [heading + turn, 8 + 8 * scale];
    return `${to.x - length * Math.cos(angle)} ${to.y - length * Math.sin(angle)}`;
  });
  const end = `${to.x} ${to.y}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end}`;
  const head = `M${barbs[0]}L${end}L${barbs[1]}`;
  return svg(
    "g",
    { class: style },
    svg("path", { class: "outline", d: shaft + head }),
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { d: head }),
  );
}
