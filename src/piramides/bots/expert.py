"""The expert bot, which evaluates moves by playouts in sampled worlds (determinizations).

The worlds are dealt according to what the opponents' moves suggest that they hold.
"""

import random

from piramides.bots.budget import Budget
from piramides.bots.distance import Distances
from piramides.bots.goals import goal_of
from piramides.bots.halving import best_move
from piramides.bots.kernel.knowledge import infer
from piramides.bots.kernel.layout import OpponentModel
from piramides.bots.kernel.position import Position
from piramides.bots.steps import Steps
from piramides.bots.tuning import EXPERT_POLICY, OPPONENT_MODEL
from piramides.bots.urgency import stalled_turns
from piramides.rules import Card, Move, Place, View

PATIENCE = 12
"""After this many turns without a goal, the expert increasingly favours building.

Otherwise two bots that always block would never finish.
"""

BONUS_WEIGHT_PER_TURN = 0.08


def choose(
    view: View,
    rng: random.Random,
    budget: Budget,
    model: OpponentModel = OPPONENT_MODEL,
    patience: float = PATIENCE,
) -> Steps[Move]:
    deadline = budget.deadline()
    position = Position(view, infer(view, model), EXPERT_POLICY, rng.getrandbits(64))
    bonuses = dict.fromkeys(view.legal_moves(), 0.0)
    if (weight := BONUS_WEIGHT_PER_TURN * (stalled_turns(view) - patience)) > 0:
        for move in bonuses:
            bonuses[move] = weight * (_goal_nearness(view, move) + rng.gauss(0, 0.04))
    return best_move(position, list(bonuses), budget.playouts, deadline, bonuses)


def beliefs(view: View) -> dict[int, dict[Card, float]]:
    """Estimate from its moves the probability that each other seat holds each unseen card."""
    knowledge, unseen = infer(view, OPPONENT_MODEL), set(view.unseen())
    return {
        seat: {card: belief for card, belief in zip(view.deck, row, strict=True) if card in unseen}
        for seat, row in enumerate(knowledge.beliefs)
        if seat != view.seat
    }


def _goal_nearness(view: View, move: Move) -> float:
    """Score how near a move leaves the hand's nearest goal: 1 if it scores, halved per move."""
    if goal_of(view, move):
        return 1.0
    table = view.table.after(move) if isinstance(move, Place) else view.table
    distances = Distances(table, view.rules.claim)
    return max((0.5 ** distances.to(card.figure) for card in view.hand), default=0.0)
