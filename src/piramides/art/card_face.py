"""A card's face as SVG, at ten units to the millimetre. The caller writes its name."""

import re

from piramides.art import pyramid
from piramides.art.palette import STANDARD, WHITE, Paint, Palette, lightened
from piramides.art.picture import has_picture, picture, picture_id
from piramides.rules import Card

WIDTH, HEIGHT = 630, 880
NAME_BOX = (135, 50, 360, 130)
"""Where the name goes: left, top, width and height."""

IMAGE_BOX = (70, 180, 490, 235)
"""Where the user's own image goes."""


def _frame(paint: Paint) -> str:
    """Draw the card's coloured border. A pale one is outlined, or it would not show."""
    line = "" if paint.edge == WHITE else f' stroke="{paint.edge}" stroke-width="3"'
    inside = f'x="36" y="36" width="{WIDTH - 72}" height="{HEIGHT - 72}" rx="30"'
    return (
        f'<rect x="0" y="0" width="{WIDTH}" height="{HEIGHT}" fill="{paint.face}"/>'
        f'<rect {inside} fill="{WHITE}"{line}/>'
    )


def face(
    card: Card, palette: Palette = STANDARD, save_ink: bool = False, image: str | None = None
) -> str:
    """Draw a card's frame, badges and figure, and its picture if it has one.

    `image` is SVG that takes the picture's place. If it is empty, `IMAGE_BOX` is left blank.
    """
    paint = palette[card.frame]
    badges = (pyramid.placed(pyramid.badge(paint), x, 115, 3.6) for x in (92, WIDTH - 92))
    figure = pyramid.tower(card.figure, palette)
    if image is None and has_picture(card):
        drawing = picture(str(picture_id(card)))
        if save_ink:
            drawing = re.sub(r"#\w{6}", lambda colour: lightened(colour[0]), drawing)
        image = pyramid.placed(drawing, 200, 180, 2.3)
    if image is None:
        scene = _backdrop(paint, 200) + pyramid.placed(figure, WIDTH / 2, 770, 4.7)
    else:
        scene = image + _backdrop(paint, 425) + pyramid.placed(figure, WIDTH / 2, 805, 3.2)
    return _frame(paint) + "".join(badges) + scene


def _backdrop(paint: Paint, top: int) -> str:
    """Draw the tinted panel behind the figure."""
    size = f'width="{WIDTH - 112}" height="{HEIGHT - 56 - top}"'
    return f'<rect x="56" y="{top}" {size} rx="18" fill="{paint.wash}"/>'
