"""The expert tries its moves in worlds sampled from what the others' moves suggest they hold.

The search is sequential halving: each round drops the worse half of the moves.
"""

import math
import random
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from piramides.bots.kernel import loading
from piramides.rules import Card, IllegalMoveError, Move, View

if TYPE_CHECKING:
    from piramides.bots.kernel.position import Position

SECONDS = 0.5

PATIENCE = 16
"""Turns without a goal after which it takes ever more risk, since two blockers never finish."""

_RISK_PER_TURN = 0.004
_PLAYOUTS_AT_A_TIME = 400


@dataclass(frozen=True, slots=True)
class Expert:
    chance: random.Random
    seconds: float = SECONDS
    playouts: int | None = None
    """If given, time plays no part, and a seed gives the same moves on any machine."""

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if not moves:
            raise IllegalMoveError("not_on_turn")
        loading.load()
        deadline = time.perf_counter() + self.seconds
        return self.best(self.position(view), deadline)

    def position(self, view: View) -> "Position":
        return position_of(view, self.chance.getrandbits(64))

    def best(self, position: "Position", deadline: float = 0) -> Move:
        view = position.view
        moves = view.legal_moves()
        words, alive = position.encode(moves), list(range(len(moves)))
        risk = _RISK_PER_TURN * max(0, view.turns_without_goal() - PATIENCE)
        whims = [self.chance.gauss(0, risk) for _ in moves]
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
            alive.sort(key=lambda move: -sums[move] / worlds - whims[move])
            del alive[math.ceil(len(alive) / 2) :]
        return moves[alive[0]]


def position_of(view: View, seed: int) -> "Position":
    loading.load()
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
