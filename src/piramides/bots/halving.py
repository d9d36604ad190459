"""Choosing a move by sequential halving: each round of playouts drops the worse half."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass

from piramides.bots.kernel.position import Position
from piramides.rules import Move

SECONDS = 0.5
_PLAYOUTS_PER_BATCH = 600


@dataclass(frozen=True, slots=True)
class Budget:
    """How much a bot may think about one move."""

    seconds: float = SECONDS
    playouts: int | None = None
    """If given, it replaces `seconds`, so that seeded moves do not depend on the device."""

    def deadline(self) -> float:
        return time.perf_counter() + self.seconds


def best_move(
    position: Position, bonuses: Mapping[Move, float], playouts: int | None, deadline: float = 0
) -> Move:
    """Pick among these moves, by win probability plus bonus, within `playouts` or the deadline."""
    candidates, seat = list(bonuses), position.view.turn
    sums, worlds = dict.fromkeys(candidates, 0.0), 0
    rounds = math.ceil(math.log2(len(candidates)))
    for rounds_left in range(rounds, 0, -1):
        now = time.perf_counter()
        until = now + (deadline - now) / rounds_left
        batch = max(1, (playouts // rounds if playouts else _PLAYOUTS_PER_BATCH) // len(candidates))
        while True:
            results = position.win_probabilities(candidates, batch)
            for move, probabilities in zip(candidates, results, strict=True):
                sums[move] += probabilities[seat] * batch
            worlds += batch
            if playouts or time.perf_counter() >= until:
                break
        candidates.sort(key=lambda move: -sums[move] / worlds - bonuses[move])
        del candidates[math.ceil(len(candidates) / 2) :]
    return candidates[0]
