"""The picture on each standard card: a file in `pictures/`, 100 units square."""

from functools import cache
from importlib.resources import files

from piramides.rules import STANDARD_DECK, Card

_STANDARD_FIGURES = {card.id: card.figure for card in STANDARD_DECK}


def has_picture(card: Card) -> bool:
    """Return whether the card has both the id and the figure of a standard card.

    A picture is in its figure's colours, so it would mislead on any other figure.
    """
    return _STANDARD_FIGURES.get(card.id) == card.figure


def picture(card_id: str) -> str:
    """Return a standard card's picture as an SVG fragment, without its `<svg>` element."""
    return read_drawing("pictures", card_id)


@cache
def read_drawing(folder: str, name: str) -> str:
    """Return what lies between the first and last lines of one of this package's SVG files."""
    text = files("piramides.art").joinpath(folder, f"{name}.svg").read_text("utf-8")
    return "".join(line.strip() for line in text.splitlines()[1:-1])
