"""The master bot: a search with a model of what the others suspect.

In its playouts a seat answers only its most suspected threat. So the master finds plans that stay
hidden, and threats that come in pairs. It keeps blocking however long a goal takes.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from piramides.bots import halving, tree_search
from piramides.bots.budget import Budget
from piramides.bots.goals import goal_of
from piramides.bots.kernel.knowledge import Knowledge, infer
from piramides.bots.kernel.layout import OpponentModel, Policy
from piramides.bots.kernel.position import Position
from piramides.bots.steps import Steps
from piramides.bots.tuning import MASTER_POLICY, OPPONENT_MODEL, changed
from piramides.bots.urgency import stalled_turns, urgency
from piramides.rules import Move, View

MovePicker = Callable[[Position, Sequence[Move], int | None, float], Steps[Move]]
"""Picks one of the moves, within a number of playouts or else by a deadline."""

PATIENCE = 8
REWARD_PER_TURN = 0.015
"""How much more the master wants a goal for each turn without one, beyond its patience."""

DANGER_TOLERATED = 0.3
"""However impatient it is, no move may be more dangerous than the safest by more than this."""

LONG_GAME_TURNS = 200
DANGER_TOLERATED_PER_LATE_TURN = 0.005
"""Two masters can block each other for ever, so in a very long game it does take more risks."""


def choose(
    view: View,
    rng: random.Random,
    budget: Budget,
    policy: Policy = MASTER_POLICY,
    model: OpponentModel = OPPONENT_MODEL,
    danger_tolerated: float = DANGER_TOLERATED,
    best_move: MovePicker | None = None,
) -> Steps[Move]:
    deadline = budget.deadline()
    reward = REWARD_PER_TURN * max(0, stalled_turns(view) - PATIENCE)
    policy = changed(policy, goal_reward=reward)
    sampler = position(view, infer(view, model), rng.getrandbits(64), policy)
    # Only a seat that does not lead is impatient in the last rounds, and safety would lose for it.
    tolerated = danger_tolerated + urgency(view)
    moves = _safe_moves(sampler, tolerated) if reward else view.legal_moves()
    # The tree has won its matches only with two players.
    best_move = best_move or (tree_search.best_move if view.players == 2 else halving.best_move)
    return best_move(sampler, moves, budget.playouts, deadline)


def _safe_moves(sampler: Position, tolerated: float) -> Sequence[Move]:
    """List the moves that score, or that are about as safe as any."""
    moves = sampler.view.legal_moves()
    dangers = sampler.dangers(moves)
    late_turns = max(0, len(sampler.view.history) - LONG_GAME_TURNS)
    most = min(dangers) + tolerated + DANGER_TOLERATED_PER_LATE_TURN * late_turns
    return [
        move
        for move, danger in zip(moves, dangers, strict=True)
        if danger <= most or goal_of(sampler.view, move)
    ]


def position(
    view: View, knowledge: Knowledge, seed: int, policy: Policy = MASTER_POLICY
) -> Position:
    """Add to a seat's knowledge what its own moves have given away."""
    suspicions = list(knowledge.beliefs)
    if view.seat is not None:
        suspicions[view.seat] = infer(public(view), OPPONENT_MODEL, [view.seat]).beliefs[view.seat]
    return Position(view, knowledge, policy, seed, suspicions)


def public(view: View) -> View:
    """Return what a spectator knows."""
    return replace(view, seat=None, hand=(), dealt=(), draws=())
