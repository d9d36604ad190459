"""Reviewing a game for its costliest moves. Each is judged only on what its seat knew."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from piramides.bots import coach
from piramides.bots.expert import Expert, position_of
from piramides.rules import Game, Move, View

_PLAYOUTS = 12_000
_WORLDS_TO_COMPARE = 2000
_WORLDS_FOR_THE_GRAPH = 1200
_MIN_LOSS = 0.03
_MAX_TURNING_POINTS = 4


@dataclass(frozen=True, slots=True)
class TurnReview:
    """The review of one position, and of the move that was played from it."""

    turn: int
    """How many turns had been played."""

    seat: int
    win_probabilities: list[float]
    """Each seat's win probability, averaged over the estimates made from every seat's view."""

    better: coach.Hint | None = None
    loss: float = 0
    """How much win probability the played move lost, compared with the better one."""


def positions(game: Game) -> Iterator[Game]:
    """Yield every position of the game, from the deal to the latest."""
    yield (now := game.rewound())
    for move in game.moves:
        yield (now := now.play(move))


def judge(game: Game, played: Move | None) -> TurnReview:
    """Estimate the win probabilities in a position, and what the played move lost, if given."""
    turn, seats = len(game.history), range(game.players)
    estimates = [_win_probabilities(game.view(seat)) for seat in seats]
    win_probabilities = [fmean(estimate[seat] for estimate in estimates) for seat in seats]
    if played is None:
        return TurnReview(turn, game.turn, win_probabilities)
    return TurnReview(turn, game.turn, win_probabilities, *_regret(game.view(game.turn), played))


def turning_points(moments: Sequence[TurnReview]) -> list[TurnReview]:
    """Pick the few moments whose moves lost the most, in the order of play."""
    costly = [moment for moment in moments if moment.loss >= _MIN_LOSS]
    worst = sorted(costly, key=lambda moment: -moment.loss)[:_MAX_TURNING_POINTS]
    return sorted(worst, key=lambda moment: moment.turn)


def _win_probabilities(view: View) -> list[float]:
    position, worlds = position_of(view, len(view.history)), _WORLDS_FOR_THE_GRAPH // view.players
    return [
        float(total) / worlds for total in position.win_totals(position.encode([None]), worlds)[0]
    ]


def _regret(view: View, played: Move) -> tuple[coach.Hint | None, float]:
    """Return the expert's move and the win probability lost by not playing it, if it matters."""
    expert = Expert(random.Random(len(view.history)), playouts=_PLAYOUTS, patience=math.inf)
    position = expert.position(view)
    best = expert.search(position)
    # Compare in new worlds: the search's own estimate of the move that it picked is biased upward.
    sums = position.win_totals(position.encode([best, played]), _WORLDS_TO_COMPARE)[:, view.turn]
    loss = float(sums[0] - sums[1]) / _WORLDS_TO_COMPARE
    return (coach.explain(view, best), loss) if loss >= _MIN_LOSS else (None, 0)
