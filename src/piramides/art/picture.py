"""The picture on each standard card: a file in `pictures/`, 100 units square."""

from functools import cache
from importlib.resources import files

from piramides.rules import Card
from piramides.rules.deck import standard_twin


def has_picture(card: Card) -> bool:
    return standard_twin(card) is not None


def picture(card_id: str) -> str:
    """Return a standard card's picture as an SVG fragment, without its `<svg>` element."""
    return read_drawing("pictures", card_id)


@cache
def read_drawing(folder: str, name: str) -> str:
    """Return what lies between the first and last lines of one of this package's SVG files."""
    text = files("piramides.art").joinpath(folder, f"{name}.svg").read_text("utf-8")
    return "".join(line.strip() for line in text.splitlines()[1:-1])
