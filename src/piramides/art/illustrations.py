"""The drawings of the rules, on the page and on paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from piramides.art import pyramid
from piramides.art.palette import PAPER, STANDARD, Palette, lightened
from piramides.art.picture import picture
from piramides.art.pyramid import placed
from piramides.rules import STANDARD_DECK, Colour, Piece, Size

WIDTH, HEIGHT = 400, 144
_FLOOR = 132
_MIXED_FRAMES = ["black", "green", "yellow", "black", "green"]


def illustrations(
    ink: str, palette: Palette = STANDARD, draw: Callable[[Piece], str] | None = None
) -> dict[str, str]:
    """Return an SVG fragment for each picture that the rulebook names, with marks in `ink`.

    `draw` draws a pyramid, in place of the flat ones.
    """
    bright = draw or partial(pyramid.pyramid, palette=palette)
    pale = {
        colour: replace(paint, face=lightened(paint.tint), shade=paint.tint, ink=paint.tint)
        for colour, paint in palette.items()
    }

    def tower(pieces: str, x: float, y: float = _FLOOR) -> str:
        stack = tuple(map(Piece, pieces.split()))
        levels = zip(stack, pyramid.levels(stack), strict=True)
        return "".join(placed(bright(piece), x, y - level) for piece, level in levels)

    def stroke(path: str) -> str:
        style = 'fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"'
        return f'<path d="{path}" stroke="{ink}" {style}/>'

    def tick(x: int) -> str:
        return stroke(f"M{x - 9} 18l6 7 13-15")

    def arrow(x: int) -> str:
        return stroke(f"M{x - 12} 92h24m-9-9l9 9-9 9")

    def bracketed(pieces: str, lowest: int, x: float, y: float, fade: bool = False) -> str:
        """Draw a tower with brackets round three pyramids from `lowest` up. The rest may fade."""
        stack = tuple(map(Piece, pieces.split()))
        edges = [*pyramid.levels(stack), pyramid.tower_height(stack)]
        bottom, height = y - edges[lowest], edges[lowest + 3] - edges[lowest]
        left = stroke(f"M{x - 41:g} {bottom:g}h-8v{-height:g}h8")
        drawn = ""
        for n, piece in enumerate(stack):
            is_pale = fade and not lowest <= n < lowest + 3
            drawn += placed(
                pyramid.pyramid(piece, pale) if is_pale else bright(piece), x, y - edges[n]
            )
        return drawn + left + stroke(f"M{x + 41:g} {bottom:g}h8v{-height:g}h-8")

    def card(card_id: str, x: int) -> str:
        goal = STANDARD_DECK.card(card_id)
        paint = palette[goal.frame]
        style = f'fill="{PAPER}" stroke="{paint.shade}" stroke-width="7"'
        paper = f'<rect width="170" height="134" rx="12" {style}/>'
        scene = placed(picture(card_id), 10, 44, 0.74) + tower(" ".join(goal.figure), 124, 124)
        return placed(paper + scene + placed(pyramid.badge(paint), 22, 22, 1.2), x, 34, 0.72)

    def frames(colours: str, y: int) -> str:
        badges = [pyramid.badge(palette[Colour(colour)]) for colour in colours.split()]
        left = WIDTH / 2 - (len(badges) - 1) * 21
        return "".join(placed(badge, left + n * 42, y, 1.8) for n, badge in enumerate(badges))

    def endings(*rows: str) -> list[str]:
        top = HEIGHT // 2 - (len(rows) - 1) * 23
        return [frames(row, top + n * 46) for n, row in enumerate(rows)]

    def mixed(count: int) -> str:
        return " ".join(_MIXED_FRAMES[:count])

    parts = {
        "nests": [tower(f"{c}1 {c}2 {c}3", 44 + n * 78) for n, c in enumerate("rygbk")],
        "loose": [
            placed(tower(f"{c}{size}", 0, 0), 56 + n * 72, floor, 0.66)
            for size, floor in zip(Size, (37, 82, 135), strict=True)
            for n, c in enumerate("rygbk")
        ],
        "trio": [
            placed(bracketed("b3 g2 r2 y1", 1, 0, 0) + tower("k3", 96, 0), 56, 124, 0.84),
            arrow(200),
            placed(tower("b3", -96, 0) + bracketed("k3 g2 r2 y1", 1, 0, 0), 344, 124, 0.84),
        ],
        "move": [
            *(
                tower(fits, x) + tick(x)
                for fits, x in (("b3 y2", 50), ("g2 r2", 150), ("y1 k1", 250))
            ),
            tower("k1 r3", 350) + stroke("M343 11l14 14m0-14l-14 14"),
        ],
        "lock": [
            tower("g3", 80) + tower("r2", 150) + arrow(215),
            tower("g3 r2", 290) + placed(pyramid.padlock(ink), 326, 66, 1.4),
        ],
        "exchange": [card("bee", 36), arrow(200), card("boat", 242)],
        "goal": [
            card("lighthouse", 8) + tower("b3 r2 y2", 178) + tick(178) + arrow(236),
            tower("y2", 320, 66) + tower("r2", 288) + tower("b3", 358),
        ],
        "goal-inside": [
            card("lighthouse", 44) + stroke("M192 76h22m-22 12h22"),
            placed(bracketed("k3 b3 r2 y2 g1", 1, 0, 0, fade=True), 290, 137, 0.92) + tick(358),
        ],
        "end": endings("red red red", "red yellow green blue", mixed(5)),
        **{f"end-{count}": endings("red red red", mixed(count)) for count in (4, 5)},
        **{f"end-{count}": endings(mixed(count)) for count in (1, 2, 3)},
    }
    return {name: "".join(drawings) for name, drawings in parts.items()}
