"""What a player can do on a turn, and how it is written."""

import re
from dataclasses import dataclass

from piramides.rules.card import CARD_ID
from piramides.rules.errors import UnreadableMoveError
from piramides.rules.piece import Piece

_PIECE = "[rygbk][123]"
_PLACE = re.compile(rf"({_PIECE})-(?:({_PIECE})|t|table|mesa)(?::({CARD_ID.pattern}))?")
_EXCHANGE = re.compile(rf"x:({CARD_ID.pattern})")


class Move:
    """A `Place`, an `Exchange` or a `Pass`. `str()` gives its notation."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move. Letter case and spaces do not matter.

        >>> print(Move.parse("R3 - mesa"), Move.parse("y2-r2:lighthouse"), Move.parse("x:bee"))
        r3-t y2-r2:lighthouse x:bee
        """
        compact = "".join(text.split()).lower()
        if found := _PLACE.fullmatch(compact):
            piece, onto, goal = found.groups()
            return Place(Piece(piece), Piece(onto) if onto else None, goal)
        if found := _EXCHANGE.fullmatch(compact):
            return Exchange(found[1])
        if compact == "pass":
            return Pass()
        raise UnreadableMoveError("unreadable_move", text=text)

    def __repr__(self) -> str:
        return f"<Move {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Place(Move):
    """Lift `piece` with whatever stands on it, and put it on `onto` (None is the table)."""

    piece: Piece
    onto: Piece | None
    goal: str | None = None
    """The id of the card that this move scores."""

    def __str__(self) -> str:
        path = f"{self.piece}-{self.onto or 't'}"
        return f"{path}:{self.goal}" if self.goal else path


@dataclass(frozen=True, slots=True, repr=False)
class Exchange(Move):
    """Swap a card for the top of the pile. In the public history, `card` is None."""

    card: str | None

    def __str__(self) -> str:
        return f"x:{self.card}" if self.card else "x"


@dataclass(frozen=True, slots=True, repr=False)
class Pass(Move):
    """Do nothing, because nothing else is legal."""

    def __str__(self) -> str:
        return "pass"
