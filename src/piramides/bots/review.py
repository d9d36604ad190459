"""Looking back over a game. Each move is judged only on what its seat knew."""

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
_LEAST_LOSS = 0.03
_MOST_TURNING_POINTS = 4


@dataclass(frozen=True, slots=True)
class Moment:
    turn: int
    """How many turns had been played."""

    seat: int
    chances: list[float]
    """Each seat's chance of winning: the mean of what the seats could each have estimated."""

    better: coach.Hint | None = None
    loss: float = 0
    """How much of the seat's chance its move gave up."""


def positions(game: Game) -> Iterator[Game]:
    """From the deal to the last."""
    yield (now := game.rewound())
    for move in game.moves:
        yield (now := now.play(move))


def judge(game: Game, played: Move | None) -> Moment:
    turn, seats = len(game.history), range(game.players)
    opinions = [_chances(game.view(seat)) for seat in seats]
    chances = [fmean(opinion[seat] for opinion in opinions) for seat in seats]
    if played is None:
        return Moment(turn, game.turn, chances)
    return Moment(turn, game.turn, chances, *_regret(game.view(game.turn), played))


def turning_points(moments: Sequence[Moment]) -> list[Moment]:
    costly = [moment for moment in moments if moment.loss >= _LEAST_LOSS]
    worst = sorted(costly, key=lambda moment: -moment.loss)[:_MOST_TURNING_POINTS]
    return sorted(worst, key=lambda moment: moment.turn)


def _chances(view: View) -> list[float]:
    position, worlds = position_of(view, len(view.history)), _WORLDS_FOR_THE_GRAPH // view.players
    return [float(total) / worlds for total in position.chances(position.encode([None]), worlds)[0]]


def _regret(view: View, played: Move) -> tuple[coach.Hint | None, float]:
    expert = Expert(random.Random(len(view.history)), playouts=_PLAYOUTS, patience=math.inf)
    position = expert.position(view)
    best = expert.best(position)
    # In new worlds, since the best of many moves was partly lucky in the old ones.
    sums = position.chances(position.encode([best, played]), _WORLDS_TO_COMPARE)[:, view.turn]
    loss = float(sums[0] - sums[1]) / _WORLDS_TO_COMPARE
    return (coach.explain(view, best), loss) if loss >= _LEAST_LOSS else (None, 0)
