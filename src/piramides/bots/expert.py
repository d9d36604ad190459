"""The expert bot, which evaluates moves by playouts in sampled worlds (determinizations).

The worlds are dealt according to what the opponents' moves suggest that they hold.
"""

import random

from piramides.bots.budget import Budget
from piramides.bots.halving import best_move
from piramides.bots.kernel.knowledge import infer
from piramides.bots.kernel.layout import OpponentModel
from piramides.bots.kernel.position import Position
from piramides.bots.likings import Liking, preferences
from piramides.bots.steps import Steps
from piramides.bots.tuning import EXPERT_POLICY, OPPONENT_MODEL, changed
from piramides.bots.urgency import haste
from piramides.rules import Card, Move, View


def choose(
    view: View,
    rng: random.Random,
    budget: Budget,
    model: OpponentModel = OPPONENT_MODEL,
    liking: Liking | None = None,
) -> Steps[Move]:
    deadline, knowledge = budget.deadline(), infer(view, model)
    policy = changed(EXPERT_POLICY, haste=haste(view))
    suspicions = list(knowledge.beliefs)
    # It never asks what its own moves have given away.
    suspicions[view.turn] = [policy.new_suspicion] * len(view.deck)
    position = Position(view, knowledge, policy, rng.getrandbits(64), suspicions)
    moves = view.legal_moves()
    return best_move(position, moves, budget.playouts, deadline, preferences(view, liking))


def beliefs(view: View) -> dict[int, dict[Card, float]]:
    """Estimate from its moves the probability that each other seat holds each unseen card."""
    knowledge, unseen = infer(view, OPPONENT_MODEL), set(view.unseen())
    return {
        seat: {card: belief for card, belief in zip(view.deck, row, strict=True) if card in unseen}
        for seat, row in enumerate(knowledge.beliefs)
        if seat != view.seat
    }
