"""A card, at ten units to the millimetre. Its name is left to whoever sets type."""

from piramides.art import pyramid
from piramides.art.palette import PAPER, STANDARD, Paint, Palette
from piramides.art.picture import has_picture, picture
from piramides.rules import Card

WIDTH, HEIGHT = 630, 880
NAME_BOX = (135, 50, 360, 130)
"""Left, top, width and height."""


def frame(paint: Paint, paper: str = PAPER) -> str:
    return (
        f'<rect x="0" y="0" width="{WIDTH}" height="{HEIGHT}" fill="{paint.face}"/>'
        f'<rect x="36" y="36" width="{WIDTH - 72}" height="{HEIGHT - 72}" rx="30" fill="{paper}"/>'
    )


def face(card: Card, palette: Palette = STANDARD) -> str:
    paint = palette[card.frame]
    badges = (pyramid.placed(pyramid.badge(paint), x, 115, 3.6) for x in (92, WIDTH - 92))
    figure = pyramid.tower(card.figure, palette)
    if has_picture(card):
        scene = pyramid.placed(picture(card.id), 200, 180, 2.3) + _stage(paint, 425)
        scene += pyramid.placed(figure, WIDTH / 2, 805, 3.2)
    else:
        scene = _stage(paint, 200) + pyramid.placed(figure, WIDTH / 2, 770, 4.7)
    return frame(paint) + "".join(badges) + scene


def _stage(paint: Paint, top: int) -> str:
    size = f'width="{WIDTH - 112}" height="{HEIGHT - 56 - top}"'
    return f'<rect x="56" y="{top}" {size} rx="18" fill="{paint.wash}"/>'
