"""Seat-rotated matches between bots, for the strength benchmarks."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

from piramides import Game, Rules, bots
from piramides.bots.levels import SeededBot, Strategy, takes_a_budget
from piramides.lab import findings

MAX_TURNS = 400

BotMaker = Callable[[int], bots.Bot]
"""Makes a bot from a seed."""


@dataclass(frozen=True)
class Result:
    winner: int | None
    """The winner's index in the line-up, which is not its seat. None if the game was cut off."""

    turns: int


def level(name: str, playouts: int | None = None) -> BotMaker:
    """Make bots of a level. One that takes no budget ignores `playouts`."""
    return partial(bots.create, name, playouts=playouts if takes_a_budget(name) else None)


def following(strategy: Strategy) -> BotMaker:
    """Make bots that follow a strategy which is not a level."""
    return partial(_seeded_bot, strategy)


def _seeded_bot(strategy: Strategy, seed: int) -> bots.Bot:
    return SeededBot(strategy, random.Random(seed))


def played(
    line_up: Sequence[BotMaker], number: int, max_turns: int = MAX_TURNS, rules: Rules | None = None
) -> Game:
    """Play the game of that number. Each deal is played once from every rotation of the seats."""
    players = len(line_up)
    seated = [(seat + number) % players for seat in range(players)]
    seats = [line_up[index](1_000_000 + number * players + index) for index in seated]
    game = Game.new(players, seed=number // players, rules=rules)
    while game.outcome is None and len(game.history) < max_turns:
        game = game.play(seats[game.turn].choose(game.view(game.turn)))
    return game


def play(
    line_up: Sequence[BotMaker], number: int, max_turns: int = MAX_TURNS, rules: Rules | None = None
) -> Result:
    game = played(line_up, number, max_turns, rules)
    winner = (game.outcome.winner + number) % game.players if game.outcome else None
    return Result(winner, len(game.history))


def match(
    line_up: Sequence[BotMaker],
    games: int,
    first: int = 0,
    max_turns: int = MAX_TURNS,
    rules: Rules | None = None,
) -> list[Result]:
    with ProcessPoolExecutor() as pool:
        numbers = range(first, first + games)
        return list(
            pool.map(partial(play, line_up, max_turns=max_turns, rules=rules), numbers, chunksize=4)
        )


def format_share(count: int, total: int) -> str:
    """Format a proportion with its 95% Wilson interval."""
    low, high = findings.share(count, total)["interval"]
    return f"{count / total:.1%} ({low:.1%} to {high:.1%})"
