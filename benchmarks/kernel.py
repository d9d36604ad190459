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
    """One simulation of its C++ search is that many random rollouts, with no Python between."""
    game = pyspiel.load_game("hearts")
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[-1])
    sample = state.clone()
    while not sample.is_terminal():  # Every game from this deal is as long.
        sample.apply_action(sample.legal_actions()[0])
    rollouts = pyspiel.RandomRolloutEvaluator(games, seed)
    search, began = (
        pyspiel.MCTSBot(game, rollouts, 2, 1, 1000, False, seed, False),
        time.process_time(),
    )
    search.mcts_search(state)
    return games * (len(sample.history()) - len(state.history())) / (time.process_time() - began)


def main() -> None:
    loading.load()
    ours(0, games=1)
    rounds = [(ours(seed), hearts(seed)) for seed in range(ROUNDS)]
    mine, theirs = map(median, zip(*rounds, strict=True))
    print(f"Moves a second: kernel {mine:,.0f}, hearts {theirs:,.0f} ({mine / theirs:.2f}x)")


if __name__ == "__main__":
    main()
