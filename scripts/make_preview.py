"""Draw `web/preview.png`, the picture that a chat shows for a link to the game."""

from pathlib import Path

import resvg_py

from piramides.art import pyramid
from piramides.art.picture import picture
from piramides.rules import STANDARD_DECK

WIDTH, HEIGHT = 600, 315
# Some chats crop the picture to its middle square.
CARDS = {"lighthouse": 190, "bee": 300, "rocket": 410}
TABLE = (
    f'<path d="M0 0h{WIDTH}v{HEIGHT}H0z" fill="#22354f"/>'
    '<ellipse cx="300" cy="262" rx="215" ry="36" fill="#8a5a33"/>'
    '<ellipse cx="300" cy="254" rx="215" ry="36" fill="#f5e3b6"/>'
)


def main() -> None:
    parts = [TABLE]
    for card, x in CARDS.items():
        parts += [
            f'<circle cx="{x}" cy="62" r="44" fill="#fffdf7"/>',
            pyramid.placed(picture(card), x - 32, 30, 0.64),
            pyramid.placed(pyramid.tower(STANDARD_DECK.card(card).figure), x, 264, 1.3),
        ]
    drawing = pyramid.document("".join(parts), WIDTH, HEIGHT)
    png = resvg_py.svg_to_bytes(drawing, width=WIDTH, height=HEIGHT, skip_system_fonts=True)
    (Path(__file__).parents[1] / "src/piramides/web/preview.png").write_bytes(bytes(png))


if __name__ == "__main__":
    main()
