"""The kernel's random play beside OpenSpiel's C++ `hearts`, a different game, on one core."""

import time
from statistics import median

import numpy as np
import pyspiel

from benchmarks.agreement import encoded
from piramides import Game
from piramides.bots.kernel import game as kernel
from piramides.bots.kernel import loading

ROUNDS = 5


def ours(seed: int, games: int = 10_000) -> float:
    """Every legal move is listed on each turn, goals included."""
    start, dice = encoded(Game.new(seed=seed)), np.array([seed], np.uint64)
    game, moves, began = start.copy(), np.zeros(kernel.MOST_MOVES, np.int64), time.process_time()
    return kernel.play_at_random(start, game, moves, games, 200, dice) / (
        time.process_time() - began
    )


def hearts(seed: int, games: int = 15_000) -> float:
    """Its random rollouts run wholly in C++. Dealing counts as moves, which flatters it."""
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(4)]
    samples = [game.new_initial_state() for _ in range(500)]
    for number, state in enumerate(samples):
        pyspiel.evaluate_bots(state, bots, number)
    length = sum(len(state.history()) for state in samples) / len(samples)
    began = time.process_time()
    pyspiel.RandomRolloutEvaluator(games, seed).evaluate(game.new_initial_state())
    return games * length / (time.process_time() - began)


def main() -> None:
    loading.load()
    ours(0, games=1)
    rounds = [(ours(seed), hearts(seed)) for seed in range(ROUNDS)]
    mine, theirs = map(median, zip(*rounds, strict=True))
    print(f"Moves a second: kernel {mine:,.0f}, hearts {theirs:,.0f} ({mine / theirs:.2f}x)")


if __name__ == "__main__":
    main()
