"""The fifteen pyramids."""

from enum import IntEnum, StrEnum


class Colour(StrEnum):
    """The colour of a pyramid, or of a card's frame."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    BLACK = "black"


class Size(IntEnum):
    """A pyramid's size, which is also its number of pips."""

    SMALL = 1
    MEDIUM = 2
    LARGE = 3


COLOUR_OF_LETTER = dict(zip("rygbk", Colour, strict=True))


class Piece(StrEnum):
    """A pyramid, written as its colour's letter and its pips.

    >>> large_black = Piece("k3")
    >>> print(large_black, large_black.colour, large_black.size.name)
    k3 black LARGE
    """

    R1, R2, R3 = "r1", "r2", "r3"
    Y1, Y2, Y3 = "y1", "y2", "y3"
    G1, G2, G3 = "g1", "g2", "g3"
    B1, B2, B3 = "b1", "b2", "b3"
    K1, K2, K3 = "k1", "k2", "k3"

    def __init__(self, notation: str) -> None:
        self.colour = COLOUR_OF_LETTER[notation[0]]
        self.size = Size(int(notation[1]))

    def __repr__(self) -> str:
        return f"Piece({self.value!r})"


Tower = tuple[Piece, ...]
"""Pyramids that stand on each other, from the bottom up. A lone pyramid is a tower too."""

Join = tuple[Piece, Piece]
"""One pyramid directly on another: (lower, upper)."""
