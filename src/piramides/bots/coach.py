"""Hints: the expert's move, with a reason that is checked against the rules."""

import math
import random
from dataclasses import dataclass

from piramides.bots import expert
from piramides.bots.distance import Distances
from piramides.rules import Card, Exchange, Move, Place, Table, View
from piramides.rules.ending import winning_reason
from piramides.rules.scoring import goals_scored

_LIKELY = 0.4
_POSSIBLE = 0.15


@dataclass(frozen=True, slots=True)
class Hint:
    """A suggested move, with the reason for it and the card and rival that the reason names."""

    move: Move
    why: str
    """A key under `coach.why` in the catalogues."""

    card: Card | None = None
    rival: int | None = None


def hint(
    view: View,
    seed: int | None = None,
    seconds: float = expert.SECONDS,
    playouts: int | None = None,
) -> Hint:
    """Suggest a move for the seat on turn. With a seed and `playouts`, it is repeatable."""
    # A hint aims only to win, so it drops the building bonus that keeps bots from stalling.
    adviser = expert.Expert(random.Random(seed), seconds, playouts, patience=math.inf)
    return explain(view, adviser.choose(view))


def explain(view: View, move: Move) -> Hint:
    """Find a reason for the move: it wins, scores, blocks or builds, or else just searched best."""
    if isinstance(move, Exchange):
        return Hint(move, "exchange", view.deck.card(str(move.card)))
    if not isinstance(move, Place):
        return Hint(move, "pass")
    if move.goal:
        card = view.deck.card(move.goal)
        wins = winning_reason((*view.won[view.turn], card), view.rules)
        return Hint(move, "wins" if wins else "scores", card)

    after = view.table.after(move)
    probability, block = _likeliest_block(view, move, after)
    if block and probability >= _LIKELY:
        return block
    was, now = (Distances(table, view.rules.claim) for table in (view.table, after))
    nearer = [card for card in view.hand if now.to(card.figure) < was.to(card.figure)]
    if nearer:
        card = min(nearer, key=lambda card: now.to(card.figure))
        is_next = card in _formable(after.unlocked(), [card], view)
        return Hint(move, "one_away" if is_next else "builds", card)
    return block or Hint(move, "imagined")


def _likeliest_block(view: View, move: Place, after: Table) -> tuple[float, Hint | None]:
    """Find the card that this move most probably stops a rival from scoring.

    Return the probability that the rival holds it, and a hint unless that probability is too low.
    """
    unseen = view.unseen()
    stopped = _formable(view.table.unlocked(), unseen, view) - _formable(after, unseen, view)
    if not stopped:
        return 0, None
    beliefs = expert.beliefs(view)
    suspects = [
        (beliefs[seat][card], seat, card) for seat in beliefs for card in unseen if card in stopped
    ]
    probability, seat, card = max(suspects, key=lambda suspect: suspect[0])
    return probability, Hint(move, "blocks", card, seat) if probability >= _POSSIBLE else None


def _formable(table: Table, cards: list[Card], view: View) -> set[Card]:
    """Return those of the cards that one move on this table would score."""
    distances = Distances(table, view.rules.claim)
    near = [card for card in cards if distances.to(card.figure) <= 2]
    places = table.places(view.rules.lock)
    return {card for move in places for card in goals_scored(table, move, near, view.rules.claim)}
