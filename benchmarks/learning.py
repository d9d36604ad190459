"""Train the example agent, and play it against the ladder. It needs sb3-contrib installed."""

import argparse
import contextlib
import tempfile

from benchmarks.matches import format_share, level, match
from examples.train import Agent, train


def agent(seed: int) -> Agent:
    return Agent()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        train(parser.parse_args().minutes, opponent="easy")
        for rival, games in (("easy", 400), ("casual", 200), ("careful", 200), ("normal", 200)):
            wins = sum(result.winner == 0 for result in match([agent, level(rival)], games))
            print(f"Against {rival}: {format_share(wins, games)} of {games}", flush=True)


if __name__ == "__main__":
    main()
