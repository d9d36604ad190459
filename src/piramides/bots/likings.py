"""Kinds of move that a searching rival prefers, which give it a habit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from piramides.bots.urgency import urgency
from piramides.rules import Card, Move, Place, View


@dataclass(frozen=True, slots=True)
class Liking:
    applies_to: Callable[[View, Move], bool]
    preference: float
    """The share by which such a move's value is raised. A much better move still wins."""


def is_a_trio(view: View, move: Move) -> bool:
    return isinstance(move, Place) and len(view.table.lifted_with(move.piece)) == 3


def is_a_base(view: View, move: Move) -> bool:
    """Whether the move joins the lower two pyramids of a card in the seat's hand."""
    return _makes_a_base(move, view.hand)


def is_a_feint(view: View, move: Move) -> bool:
    """Whether the move makes the base of a card that the seat could hold, and does not."""
    return _makes_a_base(move, view.unseen()) and not is_a_base(view, move)


def _makes_a_base(move: Move, cards: Iterable[Card]) -> bool:
    if not isinstance(move, Place) or move.goal:
        return False
    return any(card.figure[:2] == (move.onto, move.piece) for card in cards)


def preferences(view: View, liking: Liking | None) -> dict[Move, float]:
    """Give each liked move its preference. That fades in the last rounds of a limit."""
    if liking is None:
        return {}
    liked = [move for move in view.legal_moves() if liking.applies_to(view, move)]
    return dict.fromkeys(liked, liking.preference * (1 - urgency(view)))
