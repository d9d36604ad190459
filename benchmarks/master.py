"""Play the master against itself, or against a level of another revision at equal time."""

import argparse
import json
import random
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import median

from benchmarks import revisions
from benchmarks.matches import MAX_TURNS, format_share, match
from benchmarks.revisions import Revision
from piramides import Game, bots

# Runs in the other revision, and answers each line with a move.
_OPPONENT = """
import json, sys
from piramides import Game, bots
for line in sys.stdin:
    asked = json.loads(line)
    if len(asked["moves"]) < 2:
        game = Game.new(seed=asked["deal"])
    for move in asked["moves"][len(game.history):]:
        game = game.play(move)
    bot = bots.create(asked["level"], asked["seed"], seconds=asked["seconds"])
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


def master_wins(revision: Revision, level: str, seconds: float, number: int) -> bool:
    deal, seat = divmod(number, 2)
    game, rng = Game.new(seed=deal), random.Random(number)
    master = bots.create("master", number, seconds=seconds)
    rivals_move = partial(move_of, revision, deal=deal, level=level, seconds=seconds)
    while not game.outcome and len(game.history) < MAX_TURNS:
        if game.turn == seat:
            game = game.play(master.choose(game.view(seat)))
        else:
            game = game.play(rivals_move(game, seed=rng.getrandbits(32)))
    return game.outcome is not None and game.outcome.winner == seat


def against_a_revision(name: str, level: str, seconds: float, games: int) -> None:
    with revisions.installed(name) as revision, ProcessPoolExecutor() as pool:
        wins = sum(pool.map(partial(master_wins, revision, level, seconds), range(games)))
    print(f"Against the {level} of {name}: {format_share(wins, games)} of {games}")


def against_itself(seconds: float, games: int) -> None:
    results = match([partial(bots.create, "master", seconds=seconds)] * 2, games)
    ended = format_share(sum(result.winner is not None for result in results), games)
    turns = median(result.turns for result in results)
    print(f"Two masters end: {ended} of {games}, median {turns} turns. Target: 98%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    revisions.add_option(parser)
    parser.add_argument("--level", default="master", help="the other revision's level")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.01)
    options = parser.parse_args()
    if options.against:
        against_a_revision(options.against, options.level, options.seconds, options.games)
    else:
        against_itself(options.seconds, options.games)


if __name__ == "__main__":
    main()
