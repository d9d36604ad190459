"""Check the review's probabilities against the results of games between bots."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

from benchmarks.matches import MAX_TURNS
from piramides import Game, bots
from piramides.bots import review
from piramides.bots.tuning import REVIEW_SHARPNESS

LINE_UPS = (
    ("easy", "easy"),
    ("casual", "careful"),
    ("normal", "normal"),
    ("careful", "normal"),
    ("normal", "skilled"),
    ("easy", "casual", "casual"),
)
POSITIONS_PER_GAME = 8

Forecast = tuple[list[float], int]
"""Each seat's estimate before sharpening, and the winner."""


def forecasts(number: int) -> list[Forecast]:
    """Play a game, with its line-up rotated, and estimate evenly spaced positions in it."""
    rotation, index = divmod(number, len(LINE_UPS))
    levels = LINE_UPS[index]
    seats = [
        bots.create(levels[(n + rotation) % len(levels)], number + n) for n in range(len(levels))
    ]
    games = [Game.new(len(seats), seed=number)]
    while not (game := games[-1]).outcome and len(games) < MAX_TURNS:
        games.append(game.play(seats[game.turn].choose(game.view(game.turn))))
    if not game.outcome:
        return []
    step = max(1, len(games) // POSITIONS_PER_GAME)
    chosen = games[number % step : -1 : step]
    return [(review.win_probabilities(one, sharpness=1), game.outcome.winner) for one in chosen]


def report(games: list[list[Forecast]], sharpness: float) -> None:
    tenths: dict[int, dict[int, list[tuple[float, bool]]]] = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for estimates, winner in game:
            weights = [estimate**sharpness for estimate in estimates]
            for seat, weight in enumerate(weights):
                said = weight / sum(weights)
                tenths[min(9, int(10 * said))][number].append((said, seat == winner))
    print(f"Sharpness {sharpness}. Target: within 5 points in each tenth")
    for _, by_game in sorted(tenths.items()):
        pairs = [pair for own in by_game.values() for pair in own]
        said, won = (fmean(column) for column in zip(*pairs, strict=True))
        # Positions of one game share its result, so the interval is over games.
        errors = [sum(has_won - won for _, has_won in own) for own in by_game.values()]
        margin = 1.96 * stdev(errors) * len(errors) ** 0.5 / len(pairs)
        print(f"  said {said:5.1%}, won {won:5.1%} ± {margin:.1%} ({100 * (won - said):+.1f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=900)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--sharpness", type=float, nargs="*", default=[REVIEW_SHARPNESS])
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(forecasts, range(options.first, options.first + options.games)))
    for sharpness in options.sharpness:
        report(games, sharpness)


if __name__ == "__main__":
    main()
