"""The expert bot, which evaluates moves by playouts in sampled worlds (determinizations).

The worlds are dealt according to what the opponents' moves suggest that they hold. The search is
sequential halving: each round drops the worse half of the moves.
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
"""After this many turns without a goal, the expert increasingly favours building.

Otherwise two bots that always block would never finish.
"""

BONUS_WEIGHT_PER_TURN = 0.08
_PLAYOUTS_PER_BATCH = 400


@dataclass(frozen=True, slots=True)
class Expert:
    rng: random.Random
    seconds: float = SECONDS
    playouts: int | None = None
    """A fixed budget that replaces `seconds`, so that seeded moves do not depend on load."""

    patience: float = PATIENCE

    def choose(self, view: View) -> Move:
        if not view.is_on_turn:
            raise IllegalMoveError("not_on_turn")
        _load_kernel()
        deadline = time.perf_counter() + self.seconds
        return self.search(self.position(view), deadline)

    def position(self, view: View) -> "Position":
        return position_of(view, self.rng.getrandbits(64))

    def search(self, position: "Position", deadline: float = 0) -> Move:
        """Find the best move by sequential halving, within `playouts` or else by the deadline."""
        view = position.view
        moves = view.legal_moves()
        packed_moves, candidates = position.encode(moves), list(range(len(moves)))
        bonuses = self._building_bonuses(view)
        sums, worlds = [0.0] * len(moves), 0
        rounds = math.ceil(math.log2(len(moves)))
        for rounds_left in range(rounds, 0, -1):
            now = time.perf_counter()
            until = now + (deadline - now) / rounds_left
            budget = self.playouts // rounds if self.playouts else _PLAYOUTS_PER_BATCH
            batch = max(1, budget // len(candidates))
            while True:
                totals = position.win_totals(packed_moves[candidates], batch)[:, view.turn].tolist()
                for move, total in zip(candidates, totals, strict=True):
                    sums[move] += total
                worlds += batch
                if self.playouts or time.perf_counter() >= until:
                    break
            candidates.sort(key=lambda move: -sums[move] / worlds - bonuses[move])
            del candidates[math.ceil(len(candidates) / 2) :]
        return moves[candidates[0]]

    def _building_bonuses(self, view: View) -> list[float]:
        """Return the bonus added to each legal move's win probability once `patience` runs out."""
        moves = view.legal_moves()
        weight = BONUS_WEIGHT_PER_TURN * (view.turns_without_goal() - self.patience)
        if weight <= 0:
            return [0.0] * len(moves)
        return [weight * (_goal_nearness(view, move) + self.rng.gauss(0, 0.04)) for move in moves]


def _goal_nearness(view: View, move: Move) -> float:
    """Score how near a move leaves the hand's nearest goal: 1 if it scores, halved per move."""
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
    """Build the kernel's `Position` for a view, loading the kernel first if necessary."""
    _load_kernel()
    from piramides.bots.kernel.position import Position

    return Position(view, seed)


def beliefs(view: View) -> dict[int, dict[Card, float]]:
    """Estimate from its moves the probability that each other seat holds each unseen card."""
    probabilities, unseen = position_of(view, seed=0).beliefs, set(view.unseen())
    return {
        seat: {
            card: float(probabilities[seat, n])
            for n, card in enumerate(view.deck)
            if card in unseen
        }
        for seat in range(view.players)
        if seat != view.seat
    }
