"""Which card a move shows, and whether showing it wins."""

from piramides.rules import Card, Move, Place, View
from piramides.rules.ending import winning_reason


def goal_of(view: View, move: Move) -> Card | None:
    return view.deck.card(move.goal) if isinstance(move, Place) and move.goal else None


def wins_with(view: View, seat: int, card: Card | None) -> bool:
    return card is not None and bool(winning_reason((*view.won[seat], card), view.rules))


def winning_moves(view: View) -> list[Move]:
    """List the moves that win at once, which a short search could overlook."""
    return [move for move in view.legal_moves() if wins_with(view, view.turn, goal_of(view, move))]
