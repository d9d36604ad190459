// One pyramid's element, with every mark that it can wear. Styles show those that apply.

import { html, svg } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { drawing, sizeOf } from "./shapes.js";

/**
 * Its origin is the middle of the pyramid's base.
 * @param {Piece} piece
 */
export function pieceElement(piece) {
  const [width, height] = [setup.widths[sizeOf(piece)], setup.heights[sizeOf(piece)]];
  /** @type {(style: string, x: number, y: number, mark: SVGElement) => SVGElement} */
  const disc = (style, x, y, mark) =>
    svg(
      "g",
      { class: style, transform: `translate(${x} ${y}) scale(1.15)` },
      svg("circle", { r: 11 }),
      mark,
    );
  const shape = svg(
    "svg",
    { viewBox: "-50 -90 100 100", "aria-hidden": "true" },
    svg("use", { class: "halo", href: `#outline-${piece[1]}` }),
    drawing(`piece-${piece}`),
    svg("path", { class: "arrow", d: `M-7 ${-height - 11}l7 7 7-7` }),
    disc("padlock", -20, 12 - height, drawing("padlock", 0, 0, 0.72)),
    disc("order", Math.min(width / 2, 26), -12, svg("text", { y: 5.5 })),
  );
  return html("div", { class: "piece", "data-piece": piece }, shape);
}
