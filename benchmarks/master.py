"""Play the master against itself, or against a level of another revision with equal budgets."""

import argparse
import json
import random
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import median

from benchmarks import revisions
from benchmarks.matches import format_share, match
from benchmarks.revisions import Revision
from piramides import Game, bots

MAX_TURNS = 2000

Budget = dict[str, float]
"""Either `seconds` or `playouts`."""

# Runs in the other revision, and answers each line with a move.
_OPPONENT = """
import json, sys
from piramides import Game, bots
for line in sys.stdin:
    asked = json.loads(line)
    if len(asked["moves"]) < asked["players"]:
        game = Game.new(asked["players"], seed=asked["deal"])
    for move in asked["moves"][len(game.history):]:
        game = game.play(move)
    bot = bots.create(asked["level"], asked["seed"], **asked["budget"])
    print(bot.choose(game.view(game.turn)), flush=True)
"""


@cache
def _opponent(revision: Revision) -> subprocess.Popen[str]:
    """Start one for each process that plays."""
    command = revision.command("-c", _OPPONENT)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def move_of(revision: Revision, game: Game, **asked: object) -> str:
    """Ask for a move. That process replays the game, and hands its bot only the seat's view."""
    process = _opponent(revision)
    assert process.stdin
    assert process.stdout
    print(json.dumps(asked | {"moves": [*map(str, game.moves)]}), file=process.stdin, flush=True)
    return process.stdout.readline()


def _master(budget: Budget, seed: int) -> bots.Bot:
    return bots.create("master", seed, **budget)


def master_wins(revision: Revision, level: str, budget: Budget, players: int, number: int) -> bool:
    deal, seat = divmod(number, players)
    game, rng = Game.new(players, seed=deal), random.Random(number)
    master = _master(budget, number)
    rivals_move = partial(move_of, revision, deal=deal, players=players, level=level, budget=budget)
    while not game.outcome and len(game.history) < MAX_TURNS:
        if game.turn == seat:
            game = game.play(master.choose(game.view(seat)))
        else:
            game = game.play(rivals_move(game, seed=rng.getrandbits(32)))
    return game.outcome is not None and game.outcome.winner == seat


def against_a_revision(name: str, level: str, budget: Budget, players: int, games: range) -> None:
    with revisions.installed(name) as revision, ProcessPoolExecutor() as pool:
        wins = sum(pool.map(partial(master_wins, revision, level, budget, players), games))
    share = format_share(wins, len(games))
    print(f"Against {players - 1} x the {level} of {name}: {share} of {len(games)}")


def against_itself(budget: Budget, players: int, games: range) -> None:
    line_up = [partial(_master, budget)] * players
    results = match(line_up, len(games), games.start, MAX_TURNS)
    ended, turns = sum(one.winner is not None for one in results), [one.turns for one in results]
    print(f"{players} masters end {ended} of {len(games)} games")
    print(f"Turns: median {median(turns)}, most {max(turns)}. Target: 110 for two, 240 for four")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    revisions.add_option(parser)
    parser.add_argument("--level", default="master", help="the other revision's level")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first", type=int, default=30_000, help="the first game's number")
    parser.add_argument("--playouts", type=int, default=2000)
    parser.add_argument("--seconds", type=float, help="for each move, in place of --playouts")
    options = parser.parse_args()
    budget = {"seconds": options.seconds} if options.seconds else {"playouts": options.playouts}
    games = range(options.first, options.first + options.games)
    if options.against:
        against_a_revision(options.against, options.level, budget, options.players, games)
    else:
        against_itself(budget, options.players, games)


if __name__ == "__main__":
    main()
