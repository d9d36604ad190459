"""Finding good puzzles among random tables. The same id always gives the same puzzle."""

import random
from collections.abc import Iterator
from itertools import islice

from piramides.bots.solver import solve
from piramides.puzzles.catalogue import DAILY
from piramides.puzzles.ideas import IDEAS, Idea
from piramides.puzzles.puzzle import Puzzle, solo_game
from piramides.rules import STANDARD_DECK, Game, Move, Place, Rules, Table
from piramides.rules.table import NESTS

MOST_SOLUTIONS = 24
"""Counting each place where a pyramid in the way may be parked."""

MOST_PLANS = 2
"""Counting only what is lifted, and in which order."""

DAILY_PUZZLES = 371
"""Whole weeks, and more than a year."""

_DAILY_IDEAS = (Idea(1, (4,)), Idea(2, (4,)), Idea(2, (5,)))
_MOST_TOWERS = 7
_TALLEST_TOWER = 6
_HANDS_TRIED_ON_A_TABLE = 12


def orders() -> list[tuple[str, Idea, int]]:
    """List the id, the idea and the par of every puzzle to make."""
    wanted = [
        (f"{name}-{number}", idea, par)
        for name, idea in IDEAS.items()
        for number, par in enumerate(idea.pars, start=1)
    ]
    for number in range(DAILY_PUZZLES):
        idea = _DAILY_IDEAS[number % len(_DAILY_IDEAS)]
        wanted.append((f"{DAILY}-{number + 1}", idea, idea.pars[0]))
    return wanted


def generate(puzzle_id: str, idea: Idea, par: int) -> Puzzle:
    """Find a puzzle of that par that uses the idea, with few solutions and a tempting mistake."""
    rng = random.Random(puzzle_id)
    while True:
        table = _random_table(rng)
        near = [card for card in STANDARD_DECK if not table.shows(card.figure)]
        near = [card for card in near if solve(table, [card], Rules(), locks=True, limit=par)]
        for _ in range(_HANDS_TRIED_ON_A_TABLE if len(near) >= idea.cards else 0):
            start = solo_game(table, tuple(rng.sample(near, idea.cards)))
            way = _shortest(start, par)
            if way and len(way) == par and _is_good(start, idea, par):
                return Puzzle(puzzle_id, table, start.order, tuple(way))


def shortest_solutions(game: Game, par: int) -> Iterator[Game]:
    """Yield the solved game of each solution that takes `par` more moves, the fewest possible."""
    for move in game.legal_moves():
        if par > 1 or (isinstance(move, Place) and move.goal):
            then = game.play(move)
            if then.outcome:
                yield then
            elif _shortest(then, par - 1):
                yield from shortest_solutions(then, par - 1)


def is_tempting(start: Game, move: Move) -> bool:
    """Whether a move looks like progress: it makes a card's join, or uncovers its pyramid."""
    if not isinstance(move, Place):
        return False
    below = start.table.tower_of(move.piece)[: -len(start.table.lifted_with(move.piece))]
    return any(
        (move.onto, move.piece) in card.joins
        or (move.onto is None and bool(below) and below[-1] in card.figure)
        for card in start.order
    )


def _is_good(start: Game, idea: Idea, par: int) -> bool:
    solved, plans = [], set()
    for game in islice(shortest_solutions(start, par), MOST_SOLUTIONS + 1):
        solved.append(game)
        plans.add(tuple(turn.lifted for turn in game.history))
        if len(plans) > MOST_PLANS or not idea.is_used(game):
            return False
    wrong_starts = {*start.legal_moves()} - {game.moves[0] for game in solved}
    return len(solved) <= MOST_SOLUTIONS and any(is_tempting(start, one) for one in wrong_starts)


def _shortest(game: Game, limit: int) -> list[Move] | None:
    return solve(game.table, game.hands[0], game.rules, locks=True, limit=limit)


def _random_table(rng: random.Random) -> Table:
    """Play at random from the nests, keeping the towers few and short enough to take in."""
    table = NESTS
    for _ in range(rng.randint(6, 40)):
        after = table.after(rng.choice(table.places("pieces"))).unlocked()
        if len(after.towers) <= _MOST_TOWERS and max(map(len, after.towers)) <= _TALLEST_TOWER:
            table = after
    return table
