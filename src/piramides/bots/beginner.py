"""The gentlest bots chase one card, and often misremember it. They never block or exchange."""

import random

from piramides.bots.distance import Distances
from piramides.bots.goals import scoring_moves, winning_moves
from piramides.rules import Move, Piece, Place, Tower, View


def choose(view: View, rng: random.Random, forgetfulness: float) -> Move:
    """Score any card, or else build the hand's first.

    With that probability it looks for no goal, and mistakes one of that card's colours.
    """
    moves = view.legal_moves()
    places = [move for move in moves if isinstance(move, Place)]
    if not places or not view.hand:
        return rng.choice(moves)
    figure = view.hand[0].figure
    if rng.random() < forgetfulness:
        figure = _misremembered(figure, rng)
    elif goals := winning_moves(view) or scoring_moves(moves):
        return rng.choice(goals)

    def distance_after(move: Place) -> int:
        table = view.table.after(move)
        is_formed = table.shows(figure) and not view.table.shows(figure)
        return 0 if is_formed else Distances(table, view.rules.claim).to(figure)

    return min(rng.sample(places, len(places)), key=distance_after)


def _misremembered(figure: Tower, rng: random.Random) -> Tower:
    """Swap one of the figure's pyramids for another of its size."""
    forgotten = rng.choice(figure)
    wrong = rng.choice([one for one in Piece if one.size == forgotten.size and one not in figure])
    return tuple(wrong if piece is forgotten else piece for piece in figure)
