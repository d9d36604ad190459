"""Fit how the master judges a position to its own games, and print numbers for `bots/tuning.py`.

The worth of a card is fitted to the goals that follow, and that of a lead to the games' results.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.beliefs import Array
from benchmarks.matches import level, played
from piramides import Game, View
from piramides.bots.kernel.encoding import pack_won
from piramides.bots.kernel.knowledge import Knowledge, infer, with_open_hands
from piramides.bots.kernel.layout import FAR, Policy
from piramides.bots.kernel.position import Position, goals_left
from piramides.bots.review import positions
from piramides.bots.tuning import COACH_POLICY, OPPONENT_MODEL, changed

PLAYOUTS = 2000
TURNS_BETWEEN_SAMPLES = 5
DISCOUNT = 0.93
"""For each turn until a goal, in the worth of a card."""


@dataclass(frozen=True)
class Sample:
    """A position of a game for two, with its hands open, and what came of it."""

    view: View
    knowledge: Knowledge
    suspicions: list[list[float]]
    needs: Array
    """By turn from this one, and by seat, the goals still needed."""

    winner: int | None

    def log_odds(self, policy: Policy) -> float:
        position = Position(self.view, self.knowledge, policy, 0, self.suspicions)
        [[first, second]] = position.win_probabilities([None], 1)
        return math.log(first / second)


def samples_of(game: Game) -> Iterator[Sample]:
    every, left = list(positions(game)), goals_left(game.rules.goals, game.rules.four_colours)
    needs = np.array([[left[pack_won(won)] for won in one.won] for one in every])
    for turn in range(0, len(game.moves), TURNS_BETWEEN_SAMPLES):
        now = every[turn]
        if not game.history[turn].goal:
            view, suspicions = now.view(now.turn), infer(now.view(), OPPONENT_MODEL).beliefs
            knowledge = with_open_hands(view, now.hands)
            winner = game.outcome.winner if game.outcome else None
            yield Sample(view, knowledge, suspicions, needs[turn:], winner)


def fitted_worths(samples: Sequence[Sample]) -> dict[str, object]:
    """Regress the first seat's coming gain on the two hands, as the kernel counts them."""
    # A playout of no turns only judges the position.
    judging = changed(COACH_POLICY, depth=-5, lead_log_odds=1)
    policies = [
        changed(judging, hidden_worth=tuple(row[:FAR]), exposed_worth=tuple(row[FAR:]))
        for row in np.eye(2 * FAR)
    ]
    features, gains = [], []
    for one in samples:
        leads = one.needs[:, 1] - one.needs[:, 0]
        root = math.sqrt(one.needs[0].mean())  # The kernel divides by it.
        hands = [one.log_odds(policy) * root - leads[0] for policy in policies]
        # The lead and the turn are there so that the cards get no credit for them.
        features.append([*hands, leads[0], one.view.turn - 0.5])
        gains.append(np.diff(leads) @ DISCOUNT ** np.arange(len(leads) - 1))
    worths = np.linalg.lstsq(np.array(features), np.array(gains))[0].round(3).tolist()
    return {"hidden_worth": tuple(worths[:FAR]), "exposed_worth": tuple(worths[FAR : 2 * FAR])}


def fitted_lead(samples: Sequence[Sample]) -> dict[str, object]:
    """Fit the logistic regression by Newton's method."""
    ended = [(one.needs[0], one.winner) for one in samples if one.winner is not None]
    leads = np.array([(needs[1 - won] - needs[won]) / needs.mean() ** 0.5 for needs, won in ended])
    weight = 0.0
    for _ in range(20):
        said = 1 / (1 + np.exp(-weight * leads))
        weight += leads @ (1 - said) / (leads**2 @ (said * (1 - said)))
    return {"lead_log_odds": round(float(weight), 2)}


def fit(games: Sequence[Game]) -> None:
    samples = [sample for game in games for sample in samples_of(game)]
    numbers = fitted_worths(samples) | fitted_lead(samples)
    for name, value in numbers.items():
        print(f"    {name}={value},")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150)
    numbers = range(0, 2 * parser.parse_args().games, 2)
    with ProcessPoolExecutor() as pool:
        fit(list(pool.map(partial(played, [level("master", PLAYOUTS)] * 2), numbers)))


if __name__ == "__main__":
    main()
