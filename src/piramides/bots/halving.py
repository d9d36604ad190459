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
    bonuses: Mapping[Move, float] | None = None,
) -> Steps[Move]:
    """Pick among these moves, by win probability plus bonus, within `playouts` or the deadline."""
    candidates, seat = list(moves), position.view.turn
    bonus = bonuses or dict.fromkeys(moves, 0.0)
    sums, worlds = dict.fromkeys(candidates, 0.0), 0
    rounds = math.ceil(math.log2(len(candidates)))
    for rounds_left in range(rounds, 0, -1):
        now = time.perf_counter()
        until = now + (deadline - now) / rounds_left
        batch = max(1, (playouts // rounds if playouts else PLAYOUTS_PER_BATCH) // len(candidates))
        while True:
            results = position.win_probabilities(candidates, batch)
            for move, probabilities in zip(candidates, results, strict=True):
                sums[move] += probabilities[seat] * batch
            worlds += batch
            yield
            if playouts or time.perf_counter() >= until:
                break
        candidates.sort(key=lambda move: -sums[move] / worlds - bonus[move])
        del candidates[math.ceil(len(candidates) / 2) :]
    return candidates[0]
