"""Tune the master by self-play, and print numbers for `bots/tuning.py`.

Its playout policy is tuned by SPSA on paired deals. Its evaluation is fitted to the results of the
same games, by logistic regression.
"""

import argparse
import math
import os
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from piramides import Game
from piramides.bots import master
from piramides.bots.budget import Budget
from piramides.bots.kernel.knowledge import infer, with_open_hands
from piramides.bots.kernel.position import Position
from piramides.bots.levels import SeededBot
from piramides.bots.review import positions
from piramides.bots.tuning import MASTER_POLICY, OPPONENT_MODEL, changed

STEPS = {
    "depth": 3.0,
    "exchange_distance": 1.5,
    "choice_noise": 0.6,
    "block_log_odds": 1.2,
    "block_slope": 0.4,
    "spoil_log_odds": 1.5,
    "join_suspicion": 1.0,
    "step_suspicion": 0.5,
    "exposure_cost": 0.3,
    "exposure_discount": 0.3,
    "idle": 0.15,
}
"""How far each number is perturbed. The steps are large, since a pair of games tells little."""

LEARNING_RATE = 0.015
BUDGET = Budget(playouts=1500)
MAX_TURNS = 200

Numbers = dict[str, float]
Sample = tuple[float, float, float]
"""A position's lead in goals, its lead in nearly built figures, and 1 if that seat won."""


def play_pair(plus: Numbers, minus: Numbers, deal: int) -> tuple[int, list[Sample]]:
    """Play a deal from both seats. Return the first side's lead in goals, and samples."""
    lead, samples = 0, list[Sample]()
    for seat in (0, 1):
        game, rng = Game.new(seed=deal), random.Random(deal)
        while not game.outcome and len(game.history) < MAX_TURNS:
            policy = changed(MASTER_POLICY, **(plus if game.turn == seat else minus))
            bot = SeededBot(partial(master.choose, budget=BUDGET, policy=policy), rng)
            game = game.play(bot.choose(game.view(game.turn)))
        lead += len(game.won[seat]) - len(game.won[1 - seat])
        samples += _samples(game)
    return lead, samples


def _samples(game: Game) -> Iterator[Sample]:
    if game.outcome:
        for position in list(positions(game))[:-1:7]:
            goals, both = _log_odds(position, nearness=0), _log_odds(position, nearness=1)
            yield goals, both - goals, game.outcome.winner == 0


def _log_odds(game: Game, nearness: float) -> float:
    """Read the kernel's evaluation of seat 0, by a playout of no turns."""
    view, no_turns = game.view(), -2 * game.players - 1
    policy = changed(MASTER_POLICY, depth=no_turns, lead_log_odds=1, nearness_weight=nearness)
    knowledge, suspicions = with_open_hands(view, game.hands), infer(view, OPPONENT_MODEL).beliefs
    [[ours, theirs]] = Position(view, knowledge, policy, 0, suspicions).win_probabilities([None], 1)
    return math.log(ours / theirs)


def fitted_evaluation(samples: list[Sample]) -> Numbers:
    """Fit the logistic regression by Newton's method."""
    data, weights = np.array(samples), np.zeros(2)
    features, won = data[:, :2], data[:, 2]
    for _ in range(20):
        expected = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * expected * (1 - expected)) @ features
        weights += np.linalg.solve(curvature, features.T @ (won - expected))
    return {"lead_log_odds": weights[0], "nearness_weight": weights[1] / weights[0]}


def tune(pairs: int, rng: random.Random) -> Numbers:
    numbers = {name: getattr(MASTER_POLICY, name) for name in STEPS}
    workers, samples = 2 * (os.cpu_count() or 1), []
    with ProcessPoolExecutor() as pool:
        for _ in range(pairs // workers):
            nudges = [
                {name: rng.choice((-step, step)) for name, step in STEPS.items()}
                for _ in range(workers)
            ]
            plus, minus = (
                [{name: numbers[name] + sign * nudge[name] for name in STEPS} for nudge in nudges]
                for sign in (1, -1)
            )
            results = pool.map(play_pair, plus, minus, [rng.getrandbits(32) for _ in nudges])
            for nudge, (lead, more) in zip(nudges, results, strict=True):
                samples += more
                for name in STEPS:
                    numbers[name] += LEARNING_RATE * lead * nudge[name]
    return numbers | fitted_evaluation(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name, value in tune(options.pairs, random.Random(options.seed)).items():
        print(f"    {name}={value:.2f},")


if __name__ == "__main__":
    main()
