"""Goal cards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from piramides.rules.errors import SetupError
from piramides.rules.piece import Colour, Join, Piece, Tower

CARD_ID = re.compile(r"[a-z0-9-]{1,40}")
MAX_NAME_LENGTH = 80
NO_PICTURE = "none"


@dataclass(frozen=True, slots=True)
class Card:
    """A goal: a figure of three pyramids, inside a frame that gives the card its colour.

    `picture` is a standard card's id, "none", or the name of the user's own image. It has no part
    in the game, or in comparing cards.

    >>> bee = Card.new("bee", "yellow", ["y3", "k3", "y2"], name_es="Abeja", name_en="Bee")
    >>> print(bee, bee.name("es"), *bee.figure)
    bee Abeja y3 k3 y2
    """

    id: str
    frame: Colour
    figure: Tower
    name_es: str = ""
    name_en: str = ""
    picture: str = field(default="", compare=False)
    joins: tuple[Join, ...] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        check_id(self.id)
        check_name(self.name_es)
        check_name(self.name_en)
        check_figure(self.figure)
        object.__setattr__(self, "joins", tuple(pairwise(self.figure)))

    @classmethod
    def new(
        cls,
        id: str,
        frame: str,
        figure: list[str] | tuple[str, ...],
        name_es: str = "",
        name_en: str = "",
        picture: str = "",
    ) -> "Card":
        """Make a card from plain text."""
        if frame not in list(Colour):
            raise SetupError("unknown_colour", text=frame)
        for text in figure:
            if text not in list(Piece):
                raise SetupError("unknown_piece", text=text)
        return cls(id, Colour(frame), tuple(map(Piece, figure)), name_es, name_en, picture)

    def name(self, language: str = "en") -> str:
        """Return the name in that language, or else in the other one, or else the id."""
        preferred = self.name_es if language == "es" else self.name_en
        return preferred or self.name_en or self.name_es or self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"<Card {self.id}: {self.frame}, {' '.join(self.figure)}>"


def check_id(card_id: str) -> None:
    if not CARD_ID.fullmatch(card_id):
        raise SetupError("bad_card_id", id=card_id)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError("card_name_too_long", limit=MAX_NAME_LENGTH)


def check_figure(figure: Tower) -> None:
    """Raise `SetupError` unless it is three different pyramids whose sizes never grow upward."""
    if len(figure) != 3:
        raise SetupError("figure_not_three", count=len(figure))
    for fault in figure_faults(figure):
        raise fault


def figure_faults(pieces: Tower) -> Iterator[SetupError]:
    """Yield a fault for each repeated pyramid, and for each that is larger than the one before."""
    for piece in dict.fromkeys(pieces):
        if pieces.count(piece) > 1:
            yield SetupError("figure_repeats", piece=piece)
    for lower, upper in pairwise(pieces):
        if upper.size > lower.size:
            yield SetupError("figure_grows", lower=lower, upper=upper)
