"""Measure the expert's strength, the accuracy of its beliefs, and whether two experts finish."""

import argparse
import math
from functools import partial
from statistics import fmean, median

from benchmarks.matches import MAX_TURNS, BotMaker, following, format_share, level, match
from piramides import Game, bots
from piramides.bots import expert as searching
from piramides.bots.budget import Budget
from piramides.bots.tuning import OPPONENT_MODEL, changed


def unobservant_expert(playouts: int) -> BotMaker:
    """Make an expert that learns from the opponents' moves only what they prove, as a baseline."""
    model = changed(OPPONENT_MODEL, recent_rounds=0)
    return following(partial(searching.choose, budget=Budget(playouts=playouts), model=model))


def log_losses(name: str, players: int, games: int) -> tuple[float, float]:
    """Return the mean log loss of the beliefs and of a uniform guess, per opponent and card."""
    believed, uniform = [], []
    for seed in range(games):
        game = Game.new(players, seed=seed)
        bot = level(name, playouts=2000)(seed)
        while game.outcome is None and len(game.history) < MAX_TURNS:
            view = game.view(game.turn)
            for seat, probabilities in bots.beliefs(view).items():
                guess = view.hand_sizes[seat] / len(probabilities)
                for card, probability in probabilities.items():
                    believed.append(_log_loss(probability, card in game.hands[seat]))
                    uniform.append(_log_loss(guess, card in game.hands[seat]))
            game = game.play(bot.choose(view))
    return fmean(believed), fmean(uniform)


def _log_loss(probability: float, happened: bool) -> float:
    return -math.log(max(probability if happened else 1 - probability, 1e-9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="play this share of the games")
    parser.add_argument("--playouts", type=int, default=3000)
    options = parser.parse_args()
    scale, expert = options.scale, level("expert", options.playouts)
    for name, players in (("easy", 2), ("normal", 2), ("normal", 4), ("expert", 2)):
        believed, uniform = log_losses(name, players, math.ceil(20 * scale))
        print(f"Log loss, {players} x {name}: beliefs {believed:.3f}, uniform {uniform:.3f}")
    results = match([expert] * 2, math.ceil(200 * scale))
    ended, turns = sum(one.winner is not None for one in results), [one.turns for one in results]
    end_rate = format_share(ended, len(results))
    print(f"Two experts end: {end_rate}, median {median(turns)} turns. Target: 98%")
    for title, line_up, games, target in (
        (
            "Against one that infers nothing",
            [expert, unobservant_expert(options.playouts)],
            400,
            55,
        ),
        ("Against normal", [expert, level("normal")], 400, 75),
        ("Against three normals", [expert, *[level("normal")] * 3], 200, 40),
    ):
        results = match(line_up, math.ceil(games * scale))
        wins = sum(result.winner == 0 for result in results)
        win_rate = format_share(wins, len(results))
        print(f"{title}: {win_rate} of {len(results)}. Target: {target}%", flush=True)


if __name__ == "__main__":
    main()
