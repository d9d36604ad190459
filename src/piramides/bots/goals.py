"""Which card a move shows, and whether showing it wins."""

from collections.abc import Iterable

from piramides.rules import Card, Move, Place, View
from piramides.rules.ending import winning_reason


def goal_of(view: View, move: Move) -> Card | None:
    return view.deck.card(move.goal) if isinstance(move, Place) and move.goal else None


def scoring_moves(moves: Iterable[Move]) -> list[Place]:
    return [move for move in moves if isinstance(move, Place) and move.goal]


def wins_with(view: View, seat: int, card: Card | None) -> bool:
    return card is not None and bool(winning_reason((*view.won[seat], card), view.rules))


def winning_moves(view: View) -> list[Move]:
    """List the moves that win at once.

    Ask this before searching: to playouts, a win that can wait a turn looks as good as one now.
    """
    cards = [card for card in view.hand if wins_with(view, view.turn, card)]
    return [move for move in view.legal_moves() if goal_of(view, move) in cards] if cards else []
