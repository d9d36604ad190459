"""Pyramids and towers, as SVG fragments. The origin is the middle of the base; up is negative."""

from itertools import accumulate, pairwise

from piramides.art.palette import STANDARD, WHITE, Paint, Palette
from piramides.rules import Piece, Size, Tower

WIDTH = {Size.SMALL: 42, Size.MEDIUM: 55, Size.LARGE: 68}
HEIGHT = {Size.SMALL: 46, Size.MEDIUM: 58, Size.LARGE: 70}

_VISIBLE_BAND = 21
"""How much of a covered pyramid shows: enough for its pips."""

_PIP_SPACING = 15


def rise(lower: Size, upper: Size) -> float:
    """Return the height of a pyramid's base above the one below. A smaller one sits higher."""
    return _VISIBLE_BAND + max(0, HEIGHT[lower] - HEIGHT[upper]) / 2


def levels(pieces: Tower) -> list[float]:
    """Return the height of each pyramid's base in a tower, from the bottom up."""
    steps = (rise(lower.size, upper.size) for lower, upper in pairwise(pieces))
    return list(accumulate(steps, initial=0.0))


def tower_height(pieces: Tower) -> float:
    return levels(pieces)[-1] + HEIGHT[pieces[-1].size]


def outline(size: Size) -> str:
    """Return the SVG path data of a pyramid's triangle."""
    return f"M{-WIDTH[size] / 2:g} 0 0 {-HEIGHT[size]} {WIDTH[size] / 2:g} 0z"


def pip(paint: Paint, x: float, y: float, scale: float = 1) -> str:
    """Draw one pip, the mark whose shape shows a pyramid's colour and whose count its size."""
    place = f"translate({x:g} {y:g}) scale({scale:g})"
    return f'<path d="{paint.pip}" transform="{place}" fill="{paint.ink}"/>'


def pips(paint: Paint, size: Size, scale: float = 1) -> str:
    places = ((n - (size - 1) / 2) * _PIP_SPACING for n in range(size))
    return "".join(pip(paint, x, -10, scale) for x in places)


def pyramid(piece: Piece, palette: Palette = STANDARD) -> str:
    paint, size = palette[piece.colour], piece.size
    side = f"M{WIDTH[size] * 0.22:g} 0 0 {-HEIGHT[size]} {WIDTH[size] / 2:g} 0z"
    return (
        f'<path d="{outline(size)}" fill="{paint.face}"/>'
        f'<path d="{side}" fill="{paint.shade}"/>'
        f'<path d="{outline(size)}" fill="none" stroke="{paint.edge}" stroke-width="1.5" '
        f'stroke-linejoin="round"/>{pips(paint, size)}'
    )


def tower(pieces: Tower, palette: Palette = STANDARD) -> str:
    """Draw a tower with its pyramids spaced upward, so that even nested ones show."""
    return "".join(
        placed(pyramid(piece, palette), 0, -level)
        for piece, level in zip(pieces, levels(pieces), strict=True)
    )


def badge(paint: Paint) -> str:
    """Draw a colour's pip on a disc 20 units wide, the mark of a card's frame."""
    rim = "" if paint.edge == WHITE else f' stroke="{paint.edge}" stroke-width="0.8"'
    return f'<circle cx="0" cy="0" r="10" fill="{paint.face}"{rim}/>{pip(paint, 0, 0)}'


def padlock(colour: str) -> str:
    return (
        f'<path d="M-4.5-2V-5.5A4.5 4.5 0 0 1 4.5-5.5V-2" fill="none" stroke="{colour}" '
        f'stroke-width="2.4"/><rect x="-8" y="-2.5" width="16" height="12.5" rx="2.5" '
        f'fill="{colour}"/>'
    )


def placed(fragment: str, x: float, y: float, scale: float = 1) -> str:
    """Scale a fragment and move its origin to (x, y)."""
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{fragment}</g>'


def document(fragment: str, width: float, height: float) -> str:
    """Wrap a fragment in an `<svg>` element of this size."""
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{fragment}</svg>'
