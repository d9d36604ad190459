"""Play each level against the one below it, and rate the ladder."""

import argparse
import math
from itertools import pairwise

from benchmarks.matches import format_share, level, match
from piramides import bots


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=bots.LADDER)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--playouts", type=int, default=3000, help="from the expert up")
    options, rating = parser.parse_args(), 0.0
    for lower, upper in pairwise(options.levels):
        line_up = [level(name, options.playouts) for name in (upper, lower)]
        wins = sum(result.winner == 0 for result in match(line_up, options.games))
        rating += 400 * math.log10((wins + 0.5) / (options.games - wins + 0.5))
        share = format_share(wins, options.games)
        print(f"{upper} beats {lower}: {share}. Target: 60 to 85%. Elo {rating:.0f}", flush=True)


if __name__ == "__main__":
    main()
