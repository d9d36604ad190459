"""The expert tries its moves in worlds sampled from what the others' moves suggest they hold.

The search is sequential halving: each round drops the worse half of the moves.
"""

import math
import random
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from piramides.bots.distance import Distances
from piramides.rules import Card, IllegalMoveError, Move, Place, View

if TYPE_CHECKING:
    from piramides.bots.kernel.position import Position

SECONDS = 0.5

PATIENCE = 12
"""Turns without a goal after which it favours building ever more: two blockers never finish."""

EAGERNESS_PER_TURN = 0.08
_PLAYOUTS_AT_A_TIME = 400


@dataclass(frozen=True, slots=True)
class Expert:
    chance: random.Random
    seconds: float = SECONDS
    playouts: int | None = None
    """If given, time plays no part, and a seed gives the same moves under any load."""

    patience: float = PATIENCE

    def choose(self, view: View) -> Move:
        if not view.is_on_turn:
            raise IllegalMoveError("not_on_turn")
        _load_kernel()
        deadline = time.perf_counter() + self.seconds
        return self.best(self.position(view), deadline)

    def position(self, view: View) -> "Position":
        return position_of(view, self.chance.getrandbits(64))

    def best(self, position: "Position", deadline: float = 0) -> Move:
        view = position.view
        moves = view.legal_moves()
        words, alive = position.encode(moves), list(range(len(moves)))
        urges = self._urges(view)
        sums, worlds = [0.0] * len(moves), 0
        rounds = math.ceil(math.log2(len(moves)))
        for rounds_left in range(rounds, 0, -1):
            now = time.perf_counter()
            until = now + (deadline - now) / rounds_left
            batch = max(
                1, (self.playouts // rounds if self.playouts else _PLAYOUTS_AT_A_TIME) // len(alive)
            )
            while True:
                chances = position.chances(words[alive], batch)[:, view.turn].tolist()
                for move, chance in zip(alive, chances, strict=True):
                    sums[move] += chance
                worlds += batch
                if self.playouts or time.perf_counter() >= until:
                    break
            alive.sort(key=lambda move: -sums[move] / worlds - urges[move])
            del alive[math.ceil(len(alive) / 2) :]
        return moves[alive[0]]

    def _urges(self, view: View) -> list[float]:
        """What is added to each move's chance of winning."""
        moves = view.legal_moves()
        eagerness = EAGERNESS_PER_TURN * (view.turns_without_goal() - self.patience)
        if eagerness <= 0:
            return [0.0] * len(moves)
        return [eagerness * (_promise(view, move) + self.chance.gauss(0, 0.04)) for move in moves]


def _promise(view: View, move: Move) -> float:
    if isinstance(move, Place) and move.goal:
        return 1.0
    table = view.table.after(move) if isinstance(move, Place) else view.table
    distances = Distances(table, view.rules.claim)
    return max((0.5 ** distances.to(card.figure) for card in view.hand), default=0.0)


def check_available() -> None:
    """Raise `SetupError` if the expert cannot run on this computer."""
    from piramides.bots.kernel import loading

    loading.check_numba()


def _load_kernel() -> None:
    from piramides.bots.kernel import loading

    loading.load()


def position_of(view: View, seed: int) -> "Position":
    _load_kernel()
    from piramides.bots.kernel.position import Position

    return Position(view, seed)


def beliefs(view: View) -> dict[int, dict[Card, float]]:
    """For each other seat, the chance that it holds each unseen card, judging by its moves."""
    held, unseen = position_of(view, seed=0).held, set(view.unseen())
    return {
        seat: {card: float(held[seat, n]) for n, card in enumerate(view.deck) if card in unseen}
        for seat in range(view.players)
        if seat != view.seat
    }
