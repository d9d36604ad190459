"""Which cards are one move from being scored, and who may hold them."""

from collections.abc import Sequence

from piramides.bots import expert
from piramides.bots.solver import solve
from piramides.rules import Card, Move, Place, Rules, Table, View
from piramides.rules.scoring import goals_scored

Hands = Sequence[Sequence[Card]]

LIKELY = 0.4
"""The probability from which a seat should expect a rival to hold a card."""


def holders(view: View, open_hands: Hands | None) -> dict[int, dict[Card, float]]:
    """Give, by rival that still has a turn, the probability that it holds each unseen card."""
    rivals = [seat for seat in range(view.players) if seat != view.seat and view.most_turns(seat)]
    if open_hands is not None:
        return {seat: dict.fromkeys(open_hands[seat], 1.0) for seat in rivals}
    beliefs = expert.beliefs(view)
    return {seat: beliefs[seat] for seat in rivals}


def formable(table: Table, cards: Sequence[Card], rules: Rules) -> list[Card]:
    """Return those of the cards that one move on this table would score."""
    if not (near := [card for card in cards if any(map(table.shows, card.joins))]):
        return []
    places = table.places(rules.lock)
    scored = {card for move in places for card in goals_scored(table, move, near, rules.claim)}
    return [card for card in near if card in scored]


def distance(table: Table, card: Card, rules: Rules, limit: int) -> int:
    """Count the fewest moves that form a card if nobody interferes, or else give `limit` + 1."""
    way = solve(table, [card], rules, limit=limit)
    return len(way) if way else limit + 1


def first_step(table: Table, card: Card, rules: Rules, moves: int) -> Place | None:
    """Return the first move toward a card, if it is exactly so many moves away."""
    way = solve(table, [card], rules, limit=moves) or []
    if len(way) == moves and isinstance(way[0], Place):
        return Place(way[0].piece, way[0].onto)
    return None


def table_for(seat: int, view: View, move: Move) -> Table:
    """Return the table that a move leaves to a seat. Only the next one meets its lock."""
    table = view.table.unlocked()
    if isinstance(move, Place):
        table = table.after(move)
        if move.goal:
            table = table.taken_apart(table.tower_of(view.deck.card(move.goal).figure[0]))
    return table if seat == (view.turn + 1) % view.players else table.unlocked()
