"""The picture on each standard card: a file in `pictures/`, 100 units square."""

from functools import cache
from importlib.resources import files

from piramides.rules import STANDARD_DECK, Card
from piramides.rules.card import CARD_ID, NO_PICTURE
from piramides.rules.deck import standard_twin

_STANDARD_IDS = {card.id for card in STANDARD_DECK}


def picture_id(card: Card) -> str | None:
    """Return the id of a card's picture: a standard one, or an image that some browser keeps."""
    if CARD_ID.fullmatch(card.picture):
        return None if card.picture == NO_PICTURE else card.picture
    return card.id if standard_twin(card) else None


def has_picture(card: Card) -> bool:
    """Whether the card shows one of the standard pictures."""
    return picture_id(card) in _STANDARD_IDS


def has_own_image(card: Card) -> bool:
    """Whether the card shows an image that only its maker's browser has."""
    return bool(picture_id(card)) and not has_picture(card)


def picture(card_id: str) -> str:
    """Return a standard card's picture as an SVG fragment, without its `<svg>` element."""
    return read_drawing("pictures", card_id)


@cache
def read_drawing(folder: str, name: str) -> str:
    """Return what lies between the first and last lines of one of this package's SVG files."""
    text = files("piramides.art").joinpath(folder, f"{name}.svg").read_text("utf-8")
    return "".join(line.strip() for line in text.splitlines()[1:-1])
