// The arrow that points out a move: a hint's, or the last one.

import { svg } from "../core/elements.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * An arc whose head follows its last direction. It has an outline, so that it shows over a tower.
 * @param {"suggestion" | "trail"} style
 * @param {Point} from
 * @param {Point} to
 * @param {number} scale
 * @param {number} width Of the table.
 */
export function arrowShape(style, from, to, scale, width) {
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
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${end}M${barbs[0]}L${end}L${barbs[1]}`;
  return svg("g", { class: style }, svg("path", { class: "outline", d }), svg("path", { d }));
}
