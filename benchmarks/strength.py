"""Measure how often `normal` beats `easy`, and whether games among bots of one level finish."""

import argparse
from statistics import median

from benchmarks.matches import MAX_TURNS, format_share, level, match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games

    wins = sum(result.winner == 0 for result in match([level("normal"), level("easy")], games))
    print(f"normal beats easy: {format_share(wins, games)} of {games} games. Target: 80%")
    print(f"Targets: 99.5% end within {MAX_TURNS} turns; for normal, a median of 35 per player")
    for name in ("easy", "normal"):
        for players in range(2, 6):
            results = match([level(name)] * players, games)
            ended = sum(result.winner is not None for result in results)
            turns = [result.turns for result in results]
            print(
                f"{players} x {name}: {ended / games:.1%} end, longest {max(turns)} turns, "
                f"median {median(turns) / players:.1f} turns per player",
                flush=True,
            )


if __name__ == "__main__":
    main()
