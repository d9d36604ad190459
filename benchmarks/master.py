"""Play the master against the first release's expert at equal time, and against itself."""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks import first_release
from benchmarks.matches import MAX_TURNS, format_share, match
from piramides import Game, bots


def beats_the_old_expert(seconds: float, number: int) -> bool:
    deal, seat = divmod(number, 2)
    game, rng = Game.new(seed=deal), random.Random(number)
    master = bots.create("master", number, seconds=seconds)
    while not game.outcome and len(game.history) < MAX_TURNS:
        if game.turn == seat:
            game = game.play(master.choose(game.view(seat)))
        else:
            game = game.play(
                first_release.old_experts_move(game, deal, rng.getrandbits(32), seconds)
            )
    return game.outcome is not None and game.outcome.winner == seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=0.01)
    options = parser.parse_args()
    first_release.install(first_release.FOLDER, first_release.COMMIT)
    with ProcessPoolExecutor() as pool:
        wins = sum(pool.map(partial(beats_the_old_expert, options.seconds), range(options.games)))
    print(f"Against the old expert: {format_share(wins, options.games)}. Target: 70%", flush=True)
    results = match(
        [partial(bots.create, "master", seconds=options.seconds)] * 2, options.games // 4
    )
    ended = format_share(sum(result.winner is not None for result in results), len(results))
    turns = median(result.turns for result in results)
    print(f"Two masters end: {ended} of {len(results)}, median {turns} turns. Target: 98%")


if __name__ == "__main__":
    main()
