"""Choosing a move by sequential halving: each round of playouts drops the worse half."""

import math
import time
from collections.abc import Mapping, Sequence

from piramides.bots.budget import PLAYOUTS_PER_BATCH
from piramides.bots.kernel.position import Position
from piramides.bots.steps import Steps
from piramides.rules import Move


def best_move(
    position: Position,
    moves: Sequence[Move],
    playouts: int | None,
    deadline: float = 0,
    preferences: Mapping[Move, float] | None = None,
) -> Steps[Move]:
    """Pick among these moves, within `playouts` or the deadline.

    A move's value is raised by the share that `preferences` gives it.
    """
    candidates, seat = list(moves), position.view.turn
    preferred = preferences or {}
    sums = dict.fromkeys(candidates, 0.0)
    rounds = math.ceil(math.log2(len(candidates)))
    for rounds_left in range(rounds, 0, -1):
        now = time.perf_counter()
        until = now + (deadline - now) / rounds_left
        batch = max(1, (playouts // rounds if playouts else PLAYOUTS_PER_BATCH) // len(candidates))
        while True:
            results = position.win_probabilities(candidates, batch)
            for move, probabilities in zip(candidates, results, strict=True):
                sums[move] += probabilities[seat] * batch
            yield
            if playouts or time.perf_counter() >= until:
                break
        candidates.sort(key=lambda move: -sums[move] * (1 + preferred.get(move, 0)))
        del candidates[math.ceil(len(candidates) / 2) :]
    return candidates[0]
