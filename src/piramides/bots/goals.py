"""Which card a move shows, and whether showing it wins."""

from collections.abc import Iterable

from piramides.rules import Card, Move, Place, View
from piramides.rules.limit import leader


def goal_of(view: View, move: Move) -> Card | None:
    return view.deck.card(move.goal) if isinstance(move, Place) and move.goal else None


def scoring_moves(moves: Iterable[Move]) -> list[Place]:
    return [move for move in moves if isinstance(move, Place) and move.goal]


def wins_with(view: View, seat: int, card: Card | None) -> bool:
    return card is not None and card.frame in view.winning_frames(seat)


def is_the_last_turn(view: View) -> bool:
    """Whether the limit of rounds ends the game after this turn, whatever is played."""
    limit = view.limit
    return limit is not None and limit.leader is not None and sum(limit.turns_left) == 1


def wins_anyway(view: View) -> bool:
    """Whether the seat on turn has the last turn, and the lead."""
    return is_the_last_turn(view) and leader(view.history) == view.turn


def winning_moves(view: View) -> list[Move]:
    """List the moves that win at once.

    Ask this before searching: to playouts, a win that can wait a turn looks as good as one now.
    """
    if wins_anyway(view):
        return list(view.legal_moves())
    frames = view.winning_frames(view.turn)
    cards = [card for card in view.hand if card.frame in frames]
    return [move for move in view.legal_moves() if goal_of(view, move) in cards] if cards else []
