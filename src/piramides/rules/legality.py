"""What the seat on turn may do, and why it may not do the rest.

It all follows from what that seat knows, so a refusal never gives a secret away.
"""

from collections.abc import Sequence

from piramides.rules.card import Card
from piramides.rules.errors import AmbiguousMoveError, IllegalMoveError
from piramides.rules.house_rules import Rules
from piramides.rules.move import Exchange, Move, Pass, Place
from piramides.rules.scoring import goals_scored, with_goals
from piramides.rules.table import Table


def legal_moves(
    table: Table, hand: Sequence[Card], pile_size: int, rules: Rules
) -> tuple[Move, ...]:
    """List the pyramid moves and the exchanges, or else the pass."""
    places = with_goals(table, table.places(rules.lock), hand, rules.claim)
    exchanges = [Exchange(card.id) for card in hand] if pile_size else []
    return (*places, *exchanges) or (Pass(),)


def check_move(
    move: Move | str, table: Table, hand: Sequence[Card], pile_size: int, rules: Rules
) -> Move:
    """Return the move with its goal filled in, or raise the reason that it is illegal."""
    if isinstance(move, str):
        move = Move.parse(move)
    match move:
        case Place():
            table.check(move, rules.lock)
            return _with_its_goal(move, table, hand, rules)
        case Exchange():
            if not pile_size:
                raise IllegalMoveError("empty_pile")
            card_in_hand(move.card, hand)
        case Pass():
            if move not in legal_moves(table, hand, pile_size, rules):
                raise IllegalMoveError("cannot_pass")
        case _:
            raise TypeError(f"expected a Move or its text, not {move!r}")
    return move


def card_in_hand(card_id: str | None, hand: Sequence[Card]) -> Card:
    """Find a card by its id, or raise `IllegalMoveError`."""
    for card in hand:
        if card.id == card_id:
            return card
    raise IllegalMoveError("not_in_hand", id=card_id)


def _with_its_goal(move: Place, table: Table, hand: Sequence[Card], rules: Rules) -> Place:
    goals = goals_scored(table, move, hand, rules.claim)
    if move.goal is not None:
        card = card_in_hand(move.goal, hand)
        if card not in goals:
            raise IllegalMoveError("not_formed", card=card)
        return move
    if len(goals) > 1:
        choices = [Place(move.piece, move.onto, card.id) for card in goals]
        raise AmbiguousMoveError("choose_goal", cards=goals, moves=choices)
    # Showing is not optional.
    return Place(move.piece, move.onto, goals[0].id) if goals else move
