"""Time random play through the public API against python-chess, and time `normal`'s moves."""

import random
import time
from collections.abc import Callable
from statistics import median

import chess

from piramides import Game, bots

MOVES_PER_GAME = 200
GAMES_PER_ROUND = 50
ROUNDS = 7


def random_piramides(rng: random.Random) -> int:
    game = Game.new(seed=rng.getrandbits(32))
    while game.outcome is None and len(game.history) < MOVES_PER_GAME:
        game = game.play(rng.choice(game.legal_moves()))
    return len(game.history)


def random_chess(rng: random.Random) -> int:
    """Play random chess, and return the number of moves.

    Only mate, stalemate or the move limit ends it, so chess does not pay for testing other draws.
    """
    board = chess.Board()
    while len(board.move_stack) < MOVES_PER_GAME and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return len(board.move_stack)


def moves_per_second(play: Callable[[random.Random], int], seed: int) -> float:
    rng, start = random.Random(seed), time.process_time()
    return sum(play(rng) for _ in range(GAMES_PER_ROUND)) / (time.process_time() - start)


def thinking_times(players: int, games: int) -> list[float]:
    times = []
    for seed in range(games):
        game, bot = Game.new(players, seed=seed), bots.create("normal", seed)
        while game.outcome is None:
            view, start = game.view(game.turn), time.process_time()
            move = bot.choose(view)
            times.append(time.process_time() - start)
            game = game.play(move)
    return times


def main() -> None:
    rounds = [
        (moves_per_second(random_piramides, seed), moves_per_second(random_chess, seed))
        for seed in range(ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"Moves a second: Pirámides {ours:,.0f}, python-chess {theirs:,.0f} ({ours / theirs:.2f}x)"
    )
    for players in (2, 5):
        times = thinking_times(players, games=20)
        print(
            f"normal, {players} players: median {median(times) * 1000:.1f} ms, "
            f"slowest of {len(times)} moves {max(times) * 1000:.1f} ms. Target: 50 ms"
        )


if __name__ == "__main__":
    main()
