"""Which cards a move scores."""

from collections.abc import Sequence

from piramides.rules.card import Card
from piramides.rules.house_rules import Claim
from piramides.rules.move import Place
from piramides.rules.table import Table


def goals_scored(table: Table, move: Place, cards: Sequence[Card], claim: Claim) -> list[Card]:
    """List the cards, of those given, that the mover could show after this move.

    You *form* a figure when your move makes one of its two joins and it is then complete.
    Under the `standing` house rule, it only has to be complete.
    """
    if claim == "formed":
        cards = [card for card in cards if (move.onto, move.piece) in card.joins]
    if not cards:
        return []
    after = table.after(move)
    return [card for card in cards if after.shows(card.figure)]


def with_goals(
    table: Table, places: list[Place], hand: Sequence[Card], claim: Claim
) -> list[Place]:
    """Fill in the moves' goals. A move that could show several cards is listed once for each."""
    if claim == "standing" and any(table.shows(card.figure) for card in hand):
        may_score = places
    else:
        joins = {join for card in hand for join in card.joins}
        may_score = [move for move in places if (move.onto, move.piece) in joins]
    moves = places.copy()
    for move in may_score:
        if goals := goals_scored(table, move, hand, claim):
            at = moves.index(move)
            moves[at : at + 1] = [Place(move.piece, move.onto, card.id) for card in goals]
    return moves
