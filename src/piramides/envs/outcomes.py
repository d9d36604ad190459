"""A richer observation: what each legal move would do for each card in hand.

From the plain observation, a learner must first work out the rules of stacking, which takes far
more steps than a laptop has time for.
"""

import numpy as np
from numpy.typing import NDArray

from piramides.envs import encoding
from piramides.rules import Exchange, Piece, Place, View
from piramides.rules.card_state import HAND_SIZE

FACTS = (
    "is_held",
    "scores",
    "is_exchanged",
    "lands_on_the_last_move",
    "middle_is_on_bottom",
    "top_is_on_middle",
    "pyramids_above_bottom",
    "pyramids_above_middle",
    "pyramids_above_top",
)
SHAPE = (encoding.ACTIONS, HAND_SIZE, len(FACTS))
LARGEST = len(Piece) - 1


def move_outcomes(view: View) -> NDArray[np.int8]:
    """Return the `FACTS` after each action, by card. An illegal action's are all zero."""
    outcomes = np.zeros(SHAPE, np.int8)
    for action, move in encoding.actions(view).items():
        place = move if isinstance(move, Place) else None
        table = view.table.after(place) if place else view.table
        above = {piece: tower[n + 1 :] for tower in table.towers for n, piece in enumerate(tower)}
        for slot, card in enumerate(view.hand):
            outcomes[action, slot] = (
                True,
                place is not None and place.goal == card.id,
                isinstance(move, Exchange) and move.card == card.id,
                place is not None and place.onto in view.locked,
                *(above[lower][:1] == (upper,) for lower, upper in card.joins),
                *(len(above[piece]) for piece in card.figure),
            )
    return outcomes
