"""Time the kernel once, and print the rates as JSON. It needs only a plain install."""

import json
import sys
import time

from benchmarks.agreement import encoded
from piramides import Game, bots
from piramides.bots.kernel import layout, module

RANDOM_MOVES = "Random moves"


def moves_per_second(seed: int, games: int = 10_000) -> float:
    """Time random play that lists every legal move on each turn, goals included."""
    job = layout.Play(
        encoded(Game.new(seed=seed)), random_games=games, random_turns=200, rng=(seed,)
    )
    began = time.process_time()
    return module.run("play_at_random", job) / (time.process_time() - began)


def playouts_per_second(level: str, seed: int, playouts: int = 200_000) -> float:
    """Time one move of a searching level, ten turns into a game."""
    game, opener = Game.new(seed=seed), bots.create("easy", seed)
    for _ in range(10):
        game = game.play(opener.choose(game.view(game.turn)))
    began = time.process_time()
    bots.create(level, seed, playouts=playouts).choose(game.view(game.turn))
    return playouts / (time.process_time() - began)


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    module.load()
    rates = {RANDOM_MOVES: moves_per_second(seed)}
    for level in ("expert", "master"):
        rates[f"The {level}'s playouts"] = playouts_per_second(level, seed)
    print(json.dumps(rates))


if __name__ == "__main__":
    main()
