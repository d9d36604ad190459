"""Time the kernel's random play against OpenSpiel's C++ `hearts`, a different game, on one core."""

import time
from statistics import median

import pyspiel

from benchmarks.agreement import encoded
from piramides import Game
from piramides.bots.kernel import layout, module

ROUNDS = 5


def kernel_moves_per_second(seed: int, games: int = 10_000) -> float:
    """Time random play that lists every legal move on each turn, goals included."""
    job = layout.Play(
        encoded(Game.new(seed=seed)), random_games=games, random_turns=200, rng=(seed,)
    )
    began = time.process_time()
    return module.run("play_at_random", job) / (time.process_time() - began)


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


def main() -> None:
    kernel_moves_per_second(0, games=1)
    rounds = [
        (kernel_moves_per_second(seed), hearts_moves_per_second(seed)) for seed in range(ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"Moves a second: kernel {ours:,.0f}, hearts {theirs:,.0f} ({ours / theirs:.2f}x)")


if __name__ == "__main__":
    main()
