"""Find which way to change each of the master's numbers, by a factorial experiment in self-play.

In every game, each seat has each number either lowered or raised, at random. A regression then
gives what raising it does to that seat's wins, and to the length of the game.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.beliefs import Array
from benchmarks.matches import Result, following, play
from piramides import Move, View
from piramides.bots import halving, master
from piramides.bots.kernel.knowledge import infer
from piramides.bots.steps import Steps
from piramides.bots.tuning import MASTER_MODEL, MASTER_POLICY, S, changed
from piramides.bots.urgency import haste

OF_THE_POLICY = (
    "depth",
    "choice_noise",
    "progress_weight",
    "exposure_cost",
    "idle",
    "boldness",
    "misjudgement",
    "join_suspicion",
    "step_suspicion",
    "passed_over",
    "new_suspicion",
    "lead_log_odds",
    "hidden_worth",
    "exposed_worth",
)
OF_THE_MODEL = ("overlook", "forget_rate")
NAMES = ("haste", *OF_THE_POLICY, *OF_THE_MODEL)
TURNS_PER_PLAYER = 130
"""A longer game is cut off, and its win is shared."""


@dataclass(frozen=True)
class Trial:
    signs: Array
    """By bot and number, 1 if it was raised and -1 if it was lowered."""

    result: Result


def scaled(numbers: S, names: Sequence[str], scales: Mapping[str, float]) -> S:
    values = {name: (np.array(getattr(numbers, name)) * scales[name]).tolist() for name in names}
    return changed(numbers, **{n: tuple(v) if np.ndim(v) else v for n, v in values.items()})


def choose(
    view: View, rng: random.Random, scales: Mapping[str, float], playouts: int
) -> Steps[Move]:
    """Search as the master does, with each number multiplied by its scale."""
    policy = scaled(MASTER_POLICY, OF_THE_POLICY, scales)
    policy.haste = haste(view) * scales["haste"]
    knowledge = infer(view, scaled(MASTER_MODEL, OF_THE_MODEL, scales))
    position = master.position(view, knowledge, rng.getrandbits(64), policy)
    return halving.best_move(position, view.legal_moves(), playouts)


def trial(players: int, playouts: int, step: float, number: int) -> Trial:
    signs = np.random.default_rng(number).choice([-1.0, 1.0], (players, len(NAMES)))
    line_up = [
        following(partial(choose, scales=dict(zip(NAMES, row, strict=True)), playouts=playouts))
        for row in (step**signs).tolist()
    ]
    return Trial(signs, play(line_up, number, TURNS_PER_PLAYER * players))


def regression(features: Array, results: Array) -> list[tuple[float, float]]:
    """Return each feature's weight and its standard error."""
    features, results = features - features.mean(axis=0), results - results.mean()
    weights = np.linalg.lstsq(features, results)[0]
    variances = np.var(results - features @ weights) * np.linalg.inv(features.T @ features)
    return list(zip(weights.tolist(), np.sqrt(np.diag(variances)).tolist(), strict=True))


def effects_on_wins(trials: Sequence[Trial]) -> list[tuple[float, float]]:
    """Estimate the share of games that a seat gains by having a number raised, not lowered."""
    players = len(trials[0].signs)
    edges = [
        (one.signs - (one.signs.sum(axis=0) - one.signs) / (players - 1)) / 2 for one in trials
    ]
    wins = [
        1 / players if one.result.winner is None else float(one.result.winner == bot)
        for one in trials
        for bot in range(players)
    ]
    # The last bot's result follows from the others', so it adds no evidence.
    widening = (players / (players - 1)) ** 0.5
    fitted = regression(np.concatenate(edges), np.array(wins))
    return [(weight, error * widening) for weight, error in fitted]


def effects_on_length(trials: Sequence[Trial]) -> list[tuple[float, float]]:
    """Estimate what raising a number for every seat adds to the logarithm of the turns."""
    raised = np.array([one.signs.mean(axis=0) / 2 for one in trials])
    return regression(raised, np.log([one.result.turns for one in trials]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--first", type=int, default=100_000, help="the first game's number")
    parser.add_argument("--playouts", type=int, default=3000)
    parser.add_argument("--step", type=float, default=1.6, help="multiplies or divides a number")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.games)
    one_trial = partial(trial, options.players, options.playouts, options.step)
    with ProcessPoolExecutor() as pool:
        trials = list(pool.map(one_trial, numbers))
    print("Raised, against lowered, with one standard error:")
    rows = zip(NAMES, effects_on_wins(trials), effects_on_length(trials), strict=True)
    for name, (wins, wins_error), (turns, turns_error) in rows:
        print(f"{name:16} wins {wins:+6.1%} ± {wins_error:.1%}", end="   ")
        print(f"turns {turns:+4.0%} ± {turns_error:.0%}")


if __name__ == "__main__":
    main()
