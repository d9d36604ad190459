"""Check that waiting does not pay: a player who only waits, and two who play well, by level."""

import argparse
import random
from functools import partial

from benchmarks.master import MAX_TURNS
from benchmarks.matches import following, format_share, level, match
from piramides import Move, View, bots
from piramides.bots import halving, master
from piramides.bots.kernel.knowledge import infer
from piramides.bots.kernel.layout import FAR
from piramides.bots.levels import takes_a_budget
from piramides.bots.steps import Steps
from piramides.bots.tuning import COACH_POLICY, OPPONENT_MODEL, changed

# It looks no further than the rival's reply, and gives no worth to a figure that is nearly built.
_WAITING = changed(COACH_POLICY, depth=-3, hidden_worth=(0,) * FAR, exposed_worth=(0,) * FAR)


def wait(view: View, rng: random.Random, playouts: int) -> Steps[Move]:
    """Take a goal that is there, and otherwise only block, with the coach's beliefs."""
    position = master.position(view, infer(view, OPPONENT_MODEL), rng.getrandbits(64), _WAITING)
    moves = view.legal_moves()
    return halving.best_move(position, rng.sample(moves, len(moves)), playouts)


def follow_hints(view: View, rng: random.Random, playouts: int) -> Move:
    return bots.hint(view, rng.getrandbits(32), playouts).move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=[*filter(takes_a_budget, bots.LADDER)])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--playouts", type=int, default=3000)
    options = parser.parse_args()
    players = {
        "A player who waits": following(partial(wait, playouts=options.playouts)),
        "The master": level("master", options.playouts),
        "A player who follows hints": following(partial(follow_hints, playouts=options.playouts)),
    }
    for name in options.levels:
        for title, player in players.items():
            results = match([player, level(name, options.playouts)], options.games, 0, MAX_TURNS)
            wins = sum(result.winner == 0 for result in results)
            print(f"{title} beats {name}: {format_share(wins, options.games)}", flush=True)


if __name__ == "__main__":
    main()
