"""A drawing for each section of the rules, on the page and on paper."""

from piramides.art import pyramid
from piramides.art.palette import PAPER, STANDARD, Palette
from piramides.art.picture import picture
from piramides.art.pyramid import placed
from piramides.rules import STANDARD_DECK, Colour, Piece

WIDTH, HEIGHT = 400, 144
_FLOOR = 132


def illustrations(ink: str, palette: Palette = STANDARD) -> dict[str, str]:
    """Return an SVG fragment for each section of the rules, with arrows and marks in `ink`."""

    def tower(pieces: str, x: float, y: float = _FLOOR) -> str:
        return placed(pyramid.tower(tuple(map(Piece, pieces.split())), palette), x, y)

    def stroke(path: str) -> str:
        style = 'fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"'
        return f'<path d="{path}" stroke="{ink}" {style}/>'

    def tick(x: int) -> str:
        return stroke(f"M{x - 9} 18l6 7 13-15")

    def arrow(x: int) -> str:
        return stroke(f"M{x - 12} 92h24m-9-9l9 9-9 9")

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

    parts = {
        "setup": [tower(f"{c}1 {c}2 {c}3", 44 + n * 78) for n, c in enumerate("rygbk")],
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
        "end": [
            frames("red red red", 26),
            frames("red yellow green blue", 72),
            frames("black black green green yellow", 118),
        ],
    }
    return {section: "".join(drawings) for section, drawings in parts.items()}
