"""Hints: the expert's move, and a reason that the readable rules can confirm."""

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
    # Advice aims only to win. It need not hurry the game along, as a bot must.
    adviser = expert.Expert(random.Random(seed), seconds, playouts, patience=math.inf)
    return explain(view, adviser.choose(view))


def explain(view: View, move: Move) -> Hint:
    if isinstance(move, Exchange):
        return Hint(move, "exchange", view.deck.card(str(move.card)))
    if not isinstance(move, Place):
        return Hint(move, "pass")
    if move.goal:
        card = view.deck.card(move.goal)
        wins = winning_reason((*view.won[view.turn], card), view.rules)
        return Hint(move, "wins" if wins else "scores", card)

    after = view.table.after(move)
    suspicion, block = _block(view, move, after)
    if block and suspicion >= _LIKELY:
        return block
    was, now = (Distances(table, view.rules.claim) for table in (view.table, after))
    nearer = [card for card in view.hand if now.to(card.figure) < was.to(card.figure)]
    if nearer:
        card = min(nearer, key=lambda card: now.to(card.figure))
        is_next = card in _formable(after.unlocked(), [card], view)
        return Hint(move, "one_away" if is_next else "builds", card)
    return block or Hint(move, "imagined")


def _block(view: View, move: Place, after: Table) -> tuple[float, Hint | None]:
    """The likeliest card that a rival could form if this seat did nothing, and now cannot."""
    unseen = view.unseen()
    stopped = _formable(view.table.unlocked(), unseen, view) - _formable(after, unseen, view)
    if not stopped:
        return 0, None
    held = expert.beliefs(view)
    suspects = [
        (held[seat][card], seat, card) for seat in held for card in unseen if card in stopped
    ]
    chance, seat, card = max(suspects, key=lambda suspect: suspect[0])
    return chance, Hint(move, "blocks", card, seat) if chance >= _POSSIBLE else None


def _formable(table: Table, cards: list[Card], view: View) -> set[Card]:
    distances = Distances(table, view.rules.claim)
    near = [card for card in cards if distances.to(card.figure) <= 2]
    places = table.places(view.rules.lock)
    return {card for move in places for card in goals_scored(table, move, near, view.rules.claim)}
