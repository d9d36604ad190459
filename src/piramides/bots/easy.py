"""The easy bot builds its own goals, sometimes moves at random, and never blocks."""

import random

from piramides.bots.distance import Distances
from piramides.bots.goals import scoring_moves
from piramides.rules import Exchange, Move, Place, View

RANDOM_MOVE_PROBABILITY = 0.3
EXCHANGE_DISTANCE = 6


def choose(view: View, rng: random.Random) -> Move:
    moves = view.legal_moves()
    places = [move for move in moves if isinstance(move, Place)]
    if goals := scoring_moves(moves):
        return rng.choice(goals)
    if not places or not view.hand:
        return rng.choice(moves)
    if rng.random() < RANDOM_MOVE_PROBABILITY:
        return rng.choice(places)

    def nearest_goal_after(move: Place) -> int:
        distances = Distances(view.table.after(move), view.rules.claim)
        return min(distances.to(card.figure) for card in view.hand)

    best = min(rng.sample(places, len(places)), key=nearest_goal_after)
    if view.pile_size and nearest_goal_after(best) >= EXCHANGE_DISTANCE:
        return Exchange(rng.choice(view.hand).id)
    return best
