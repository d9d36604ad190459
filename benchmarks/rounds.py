"""Play a level that knows the limit of rounds against the same level that does not."""

import argparse
from dataclasses import dataclass, replace
from functools import partial

from benchmarks.matches import BotMaker, format_share, level, match
from piramides import Move, Rules, View, bots


@dataclass(frozen=True)
class Unaware:
    """A bot that is shown the game as if it had no limit."""

    bot: bots.Bot

    def choose(self, view: View) -> Move:
        return self.bot.choose(replace(view, rules=replace(view.rules, rounds=None)))


def _unaware(make: BotMaker, seed: int) -> bots.Bot:
    return Unaware(make(seed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["normal", "expert", "master"])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--playouts", type=int, default=1500)
    options = parser.parse_args()
    for name in options.levels:
        aware = level(name, options.playouts)
        line_up: list[BotMaker] = [aware, partial(_unaware, aware)]
        results = match(line_up, options.games, rules=Rules(rounds=options.rounds))
        wins = sum(result.winner == 0 for result in results)
        print(f"{name}, knowing the limit, wins {format_share(wins, len(results))}", flush=True)


if __name__ == "__main__":
    main()
