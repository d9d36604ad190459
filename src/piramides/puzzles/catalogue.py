"""The puzzles that come with the game. `make puzzles` writes their file."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files

from piramides.puzzles import own
from piramides.puzzles.puzzle import Puzzle
from piramides.rules import GameError

FILE = "puzzles.json"
DAILY = "daily"


@cache
def _groups() -> dict[str, list[Puzzle]]:
    groups: dict[str, list[Puzzle]] = {}
    for fields in json.loads(files(__package__).joinpath(FILE).read_text("utf-8")):
        groups.setdefault(fields["id"].rpartition("-")[0], []).append(Puzzle.from_json(fields))
    return groups


def chapters() -> dict[str, list[Puzzle]]:
    """Return each chapter's puzzles, in the order in which to play them."""
    return {name: puzzles for name, puzzles in _groups().items() if name != DAILY}


def daily(day: date) -> Puzzle:
    """Return that date's puzzle, whose id is the date. They repeat after more than a year.

    >>> daily(date(2027, 1, 1)).id
    '2027-01-01'
    """
    pool = _groups()[DAILY]
    return replace(pool[day.toordinal() % len(pool)], id=day.isoformat())


def find(puzzle_id: str) -> Puzzle:
    """Return the puzzle with this id or this date, or raise a `GameError`."""
    if puzzle_id.lower().startswith(own.PREFIX):
        return own.read(puzzle_id)
    with suppress(ValueError):
        return daily(date.fromisoformat(puzzle_id))
    for puzzles in chapters().values():
        for puzzle in puzzles:
            if puzzle.id == puzzle_id.lower():
                return puzzle
    raise GameError("no_such_puzzle", id=puzzle_id)
