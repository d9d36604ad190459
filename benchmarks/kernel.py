"""Time the kernel on one core, beside another revision's or OpenSpiel's C++ `hearts`."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from statistics import median

import pyspiel

from benchmarks import revisions
from benchmarks.kernel_rates import RANDOM_MOVES

Rates = dict[str, float]


def kernel_rates(python: Sequence[str], seed: int) -> Rates:
    command = [*python, "-m", "benchmarks.kernel_rates", str(seed)]
    rates: Rates = json.loads(subprocess.check_output(command, cwd=revisions.CHECKOUT))
    return rates


def hearts_moves_per_second(seed: int, games: int = 15_000) -> float:
    """Time random play of `hearts` with no Python between moves.

    It runs one simulation of OpenSpiel's C++ MCTS, whose evaluator makes `games` random playouts.
    """
    game = pyspiel.load_game("hearts")
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[-1])
    sample = state.clone()
    while not sample.is_terminal():  # All games from this deal have the same length.
        sample.apply_action(sample.legal_actions()[0])
    rollouts = pyspiel.RandomRolloutEvaluator(games, seed)
    search, began = (
        pyspiel.MCTSBot(game, rollouts, 2, 1, 1000, False, seed, False),
        time.process_time(),
    )
    search.mcts_search(state)
    return games * (len(sample.history()) - len(state.history())) / (time.process_time() - began)


def report(rounds: Sequence[tuple[Rates, Rates]], other: str) -> None:
    """Print each rate's median, and the median of its ratios to the other's in the same round."""
    for name in rounds[0][0]:
        line = f"{name} a second: {median(ours[name] for ours, _ in rounds):,.0f}"
        if name in rounds[0][1]:
            ratio = median(ours[name] / theirs[name] for ours, theirs in rounds)
            line += f"; {other} {median(theirs[name] for _, theirs in rounds):,.0f} ({ratio:.2f}x)"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    revisions.add_option(parser)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    seeds, ours = range(options.rounds), partial(kernel_rates, [sys.executable])
    if options.against:
        with revisions.installed(options.against) as revision:
            rounds = [(ours(seed), kernel_rates(revision.command(), seed)) for seed in seeds]
    else:
        rounds = [(ours(seed), {RANDOM_MOVES: hearts_moves_per_second(seed)}) for seed in seeds]
    report(rounds, options.against or "hearts")


if __name__ == "__main__":
    main()
