"""The easy bot builds its own goals, wanders now and then, and never blocks."""

import random

from piramides.bots.distance import Distances
from piramides.rules import Exchange, Move, Place, View

WANDERING = 0.3
FAR = 6


def choose(view: View, chance: random.Random) -> Move:
    moves = view.legal_moves()
    places = [move for move in moves if isinstance(move, Place)]
    if goals := [move for move in places if move.goal]:
        return chance.choice(goals)
    if not places or not view.hand:
        return chance.choice(moves)
    if chance.random() < WANDERING:
        return chance.choice(places)

    def nearest_goal_after(move: Place) -> int:
        distances = Distances(view.table.after(move), view.rules.claim)
        return min(distances.to(card.figure) for card in view.hand)

    best = min(chance.sample(places, len(places)), key=nearest_goal_after)
    if view.pile_size and nearest_goal_after(best) >= FAR:
        return Exchange(chance.choice(view.hand).id)
    return best
