"""The master bot: a search with a model of what the others suspect.

In its playouts a seat answers the threats that it suspects. So the master finds plans that stay
hidden, and threats that come in pairs.
"""

import random
from dataclasses import replace

from piramides.bots.budget import Budget
from piramides.bots.halving import best_move
from piramides.bots.kernel.knowledge import Knowledge, infer
from piramides.bots.kernel.layout import OpponentModel, Policy
from piramides.bots.kernel.position import Position
from piramides.bots.likings import Liking, preferences
from piramides.bots.steps import Steps
from piramides.bots.tuning import MASTER_MODEL, MASTER_POLICY, OPPONENT_MODEL, changed
from piramides.bots.urgency import haste
from piramides.rules import Move, View


def choose(
    view: View,
    rng: random.Random,
    budget: Budget,
    model: OpponentModel = MASTER_MODEL,
    liking: Liking | None = None,
) -> Steps[Move]:
    deadline, policy = budget.deadline(), changed(MASTER_POLICY, haste=haste(view))
    sampler = position(view, infer(view, model), rng.getrandbits(64), policy)
    moves = view.legal_moves()
    return best_move(sampler, moves, budget.playouts, deadline, preferences(view, liking))


def position(view: View, knowledge: Knowledge, seed: int, policy: Policy) -> Position:
    """Add to a seat's knowledge what its own moves have given away."""
    suspicions = list(knowledge.beliefs)
    if view.seat is not None:
        suspicions[view.seat] = infer(public(view), OPPONENT_MODEL, [view.seat]).beliefs[view.seat]
    return Position(view, knowledge, policy, seed, suspicions)


def public(view: View) -> View:
    """Return what a spectator knows."""
    return replace(view, seat=None, hand=(), dealt=(), draws=())
