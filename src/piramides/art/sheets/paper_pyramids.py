"""Pyramids to cut, fold and glue. They are open underneath, so they stack and nest."""

import math
from dataclasses import dataclass

from piramides.art import pyramid
from piramides.art.palette import INK, WHITE, Paint
from piramides.art.sheets.canvas import Canvas
from piramides.rules import Piece, Size

BASE = {Size.SMALL: 14.3, Size.MEDIUM: 19.8, Size.LARGE: 25.4}
HEIGHT = {Size.SMALL: 25.4, Size.MEDIUM: 34.9, Size.LARGE: 44.5}

_MARGIN = 9
_HEADER_HEIGHT = 21
_GAP = 1.2
_TAB_WIDTH = 4.5
_FOLD_STYLE = 'stroke-width="0.2" stroke-dasharray="1.2 1"'
_CUT_STYLE = 'stroke-width="0.25" stroke-linejoin="round"'

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Net:
    """An unfolded pyramid: four faces fanned around the apex at the origin, and a glue tab."""

    size: Size
    scale: int

    @property
    def edge(self) -> float:
        """The length from the apex to a corner of the base, in millimetres."""
        return math.hypot(HEIGHT[self.size], BASE[self.size] / math.sqrt(2)) * self.scale

    @property
    def angle(self) -> float:
        """The angle of one face at the apex, in radians."""
        return 2 * math.asin(BASE[self.size] * self.scale / 2 / self.edge)

    def corners(self) -> list[Point]:
        """Return the corners of the base along the fan. The fifth is glued to the first."""
        return [_rotated((self.edge, 0), n * self.angle) for n in range(5)]

    def tab(self) -> list[Point]:
        """Return the corners of the glue tab."""
        tips = ((self.edge - _TAB_WIDTH * 1.3, _TAB_WIDTH), (_TAB_WIDTH * 2.4, _TAB_WIDTH))
        return [(0, 0), self.corners()[-1], *(_rotated(tip, 4 * self.angle) for tip in tips)]

    @property
    def left(self) -> float:
        """The leftmost x of the net."""
        return min(x for x, _ in self.tab())

    def drawing(self, paint: Paint) -> str:
        corners = self.corners()
        folds = "".join(f"M0 0L{x:.3f} {y:.3f}" for x, y in corners[1:])
        cut = [(0.0, 0.0), *corners, *self.tab()[2:]]
        pip_scale, depth = 0.26 * self.scale, self.edge * math.cos(self.angle / 2)
        pips = "".join(
            pyramid.pip(
                paint, (n - (self.size - 1) / 2) * 17 * pip_scale, depth - 12 * pip_scale, pip_scale
            )
            for n in range(self.size)
        )
        faces = "".join(
            f'<g transform="rotate({math.degrees((n + 0.5) * self.angle) - 90:.3f})">{pips}</g>'
            for n in range(4)
        )
        return (
            f'<path d="{_closed_path(self.tab())}" fill="{WHITE}"/>'
            f'<path d="{_closed_path([(0, 0), *corners])}" fill="{paint.face}"/>{faces}'
            f'<path d="{folds}" fill="none" stroke="{paint.ink}" {_FOLD_STYLE}/>'
            f'<path d="{_closed_path(cut)}" fill="none" stroke="{INK}" {_CUT_STYLE}/>'
        )


def print_pyramids(canvas: Canvas, scale: int) -> None:
    """Add the pages of all fifteen nets, at `scale` times the real size."""
    for page in _lay_out_nets(canvas, scale):
        canvas.pdf.add_page()
        canvas.write(
            canvas.edition.words("print.pyramids"), (_MARGIN, 8, canvas.width - 110, 11), 8
        )
        canvas.ruler(canvas.width - 93, 13)
        drawing = "".join(
            pyramid.placed(
                Net(piece.size, scale).drawing(canvas.edition.palette[piece.colour]), x, y
            )
            for piece, (x, y) in page.items()
        )
        canvas.draw(drawing, (canvas.width, canvas.height), 0, 0, canvas.width)
        if canvas.edition.backs:
            canvas.pdf.add_page()  # Blank, or duplex would print on what is cut out.


def _lay_out_nets(canvas: Canvas, scale: int) -> list[dict[Piece, Point]]:
    """Return, for each page, the position of each net's apex.

    A row takes a large net, a medium one and two small ones, skipping any that does not fit.
    """
    waiting = sorted(Piece, key=lambda piece: -piece.size)
    pages: list[dict[Piece, Point]] = [{}]
    top: float = _HEADER_HEIGHT
    while waiting:
        left, row_height = float(_MARGIN), 0.0
        for size in (Size.LARGE, Size.MEDIUM, Size.SMALL, Size.SMALL):
            net = Net(size, scale)
            piece = next((piece for piece in waiting if piece.size is size), None)
            right = left - net.left + net.edge
            if (
                piece
                and right <= canvas.width - _MARGIN
                and top + net.edge <= canvas.height - _MARGIN
            ):
                waiting.remove(piece)
                pages[-1][piece] = (left - net.left, top)
                left, row_height = right + _GAP, max(row_height, net.edge)
        top += row_height + _GAP
        if not row_height:
            pages.append({})
            top = _HEADER_HEIGHT
    return pages


def _rotated(point: Point, angle: float) -> Point:
    turned = complex(*point) * complex(math.cos(angle), math.sin(angle))
    return turned.real, turned.imag


def _closed_path(points: list[Point]) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points) + "z"
