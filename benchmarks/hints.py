"""Count the hints that lack a reason, and check every reason with `hint_check.py`."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.hint_check import is_true
from benchmarks.matches import format_share
from piramides import Game, Rules, bots
from piramides.bots.levels import takes_a_budget

_RIVALS = ("easy", "normal", "expert", "master")
_RIVALS_PLAYOUTS = 600
_MOST_ROUNDS = 40


def followed_hints(playouts: int, first_seed: int = 0) -> Iterator[tuple[Game, bots.Hint, bool]]:
    """Yield a game, a hint and whether hands are open, for a seat that follows every hint."""
    for seed in count(first_seed):
        rng, is_open = random.Random(seed), seed % 7 == 0
        house_rules = Rules(
            claim=rng.choice(["formed", "standing"]),
            lock=rng.choice(["pieces", "unit"]),
            rounds=rng.choice([None, 12]),
        )
        players, level = rng.choice([2, 2, 2, 3, 4, 5]), rng.choice(_RIVALS)
        game = Game.new(players, seed=seed, rules=Rules() if seed % 3 else house_rules)
        rival = bots.create(level, seed, playouts=_RIVALS_PLAYOUTS * takes_a_budget(level) or None)
        while not game.outcome and len(game.history) < _MOST_ROUNDS * players:
            view = game.view(game.turn)
            if game.turn:
                game = game.play(rival.choose(view))
            else:
                hint = bots.hint(view, seed, playouts, open_hands=game.hands if is_open else None)
                yield game, hint, is_open
                game = game.play(hint.move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=1000)
    parser.add_argument("--playouts", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=1000, help="the first game's seed")
    options, start = parser.parse_args(), time.process_time()
    said, unexplained, false = Counter[str](), 0, 0
    for game, hint, is_open in islice(
        followed_hints(options.playouts, options.first), options.hints
    ):
        said[f"{hint.why} {hint.detail}"] += 1
        unexplained += not hint.has_a_reason
        if not is_true(game, hint, is_open):
            false += 1
            print("False:", hint, game.rules, game.table, flush=True)
    for reason, times in said.most_common():
        print(f"{times:5} {reason}")
    print(f"With no reason: {format_share(unexplained, options.hints)}. False: {false}.")
    print(f"It took {time.process_time() - start:.0f} s of processor time.")


if __name__ == "__main__":
    main()
