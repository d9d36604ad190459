"""A quick estimate of an opponent's cards from their last few moves, for the normal bot."""

from piramides.bots.distance import Distances
from piramides.rules import Card, Place, View

# How much likelier a card becomes when a move leaves it nearer, by the distance that is left.
BUILDING_FACTORS = {1: 12.0, 2: 3.0, 3: 1.8}
SPOILING_FACTOR = 0.4


def suspected_cards(view: View, seat: int, rounds: int) -> dict[Card, float]:
    """Estimate from the last few rounds the probability that the seat holds each unseen card."""
    weights = dict.fromkeys(view.unseen(), 1.0)
    for turn in view.history[-rounds * view.players :]:
        if turn.seat != seat:
            continue
        if turn.goal or not isinstance(turn.move, Place):
            # One card changed, so the evidence so far counts for less.
            weights = {card: weight**0.6 for card, weight in weights.items()}
            continue
        before = Distances(turn.before, view.rules.claim)
        after = Distances(turn.built, view.rules.claim)
        for card in weights:
            was, now = before.to(card.figure), after.to(card.figure)
            if was == 1 and turn.built.shows(card.figure):
                weights[card] = 0.0  # A seat that held it would have had to show it.
            elif now < was:
                weights[card] *= BUILDING_FACTORS.get(now, 1.3)
            elif now > was:
                weights[card] *= SPOILING_FACTOR
    scale = view.hand_sizes[seat] / (sum(weights.values()) or 1)
    return {card: min(1.0, weight * scale) for card, weight in weights.items()}
