"""Play the master against itself with sequential halving in place of its tree, at equal time."""

import argparse
from functools import partial
from statistics import median

from benchmarks.matches import MAX_TURNS, BotMaker, following, format_share, match
from piramides.bots import halving, master, tree_search
from piramides.bots.budget import Budget
from piramides.bots.tuning import TREE_POLICY, changed


def master_with(best_move: master.MovePicker, seconds: float) -> BotMaker:
    return following(partial(master.choose, budget=Budget(seconds), best_move=best_move))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changes", nargs="*", help="to the tree's policy, such as exploration=0.2")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument(
        "--each", type=int, choices=(1, 2), default=1, help="how many seats each kind takes"
    )
    parser.add_argument("--turns", type=int, default=MAX_TURNS, help="a longer game is not won")
    parser.add_argument("--seconds", type=float, default=0.015)
    parser.add_argument("--first", type=int, default=1000, help="the first game's number")
    options = parser.parse_args()
    changes = {name: float(value) for name, value in (one.split("=") for one in options.changes)}
    with_a_tree = partial(tree_search.best_move, policy=changed(TREE_POLICY, **changes))
    pickers: list[master.MovePicker] = [with_a_tree, halving.best_move]
    line_up = [master_with(picker, options.seconds) for picker in pickers * options.each]
    results = match(line_up, options.games, options.first, options.turns)
    wins = sum(result.winner in (0, 2) for result in results)
    print(f"The tree beats halving: {format_share(wins, options.games)} of {options.games}")
    print(f"Median turns: {median(result.turns for result in results)}")


if __name__ == "__main__":
    main()
