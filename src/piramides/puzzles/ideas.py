"""The idea that each chapter teaches, as a test of a solved game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from piramides.rules import Game, GameError, Move


@dataclass(frozen=True, slots=True)
class Idea:
    """A puzzle belongs to its chapter only if every shortest solution passes `is_used`."""

    cards: int
    pars: tuple[int, ...]
    """Of the chapter's puzzles, in order."""

    is_used: Callable[[Game], bool] = lambda _: True


def _moves_a_trio(game: Game) -> bool:
    return any(len(turn.lifted) > 1 for turn in game.history)


def _clears(game: Game) -> bool:
    """Whether a pyramid that is no part of the figure is moved, and only one at a time."""
    figure = game.order[0].figure
    return not _moves_a_trio(game) and any(turn.lifted[0] not in figure for turn in game.history)


def _turns_a_nest_round(game: Game) -> bool:
    """Whether one of the figure's pyramids starts directly under a larger one of them."""
    start, figure = game.rewound().table, game.order[0].figure
    pairs = combinations(figure, 2)
    is_upside_down = any(low.size > up.size and start.shows((up, low)) for low, up in pairs)
    return is_upside_down and not _moves_a_trio(game)


def _lock_fixes_the_order(game: Game) -> bool:
    """Whether the same moves in some other order would solve it, but for the lock."""
    start = game.rewound()
    return any(
        _solves(start, order, ignoring_the_lock=True) and not _solves(start, order)
        for order in permutations(game.moves)
    )


def _solves(game: Game, moves: tuple[Move, ...], ignoring_the_lock: bool = False) -> bool:
    try:
        for move in moves:
            game = replace(game, table=game.table.unlocked()) if ignoring_the_lock else game
            game = game.play(move)
    except GameError:
        return False
    return game.outcome is not None


def _finishes_under_a_trio(game: Game) -> bool:
    return len(game.history[-1].lifted) > 1


def _clears_with_a_trio(game: Game) -> bool:
    return _moves_a_trio(game) and not _finishes_under_a_trio(game)


def _uses_the_fall(game: Game) -> bool:
    """Whether the first goal's fall frees a pyramid that only the second card needs."""
    first, second = (turn for turn in game.history if turn.goal)
    assert first.goal
    assert second.goal
    buried = first.fallen[: first.fallen.index(first.goal.figure[0])]
    return any(piece in buried for piece in second.goal.figure)


IDEAS = {
    "clearing": Idea(1, (2, 2, 3, 3, 3, 4, 4, 4), _clears),
    "sizes": Idea(1, (3, 3, 3, 4, 4, 4, 4, 5), _turns_a_nest_round),
    "trios": Idea(1, (2, 2, 3, 3, 3, 4, 4, 4), _clears_with_a_trio),
    "lock": Idea(1, (3, 3, 3, 4, 4, 4, 4, 5), _lock_fixes_the_order),
    "under": Idea(1, (2, 2, 3, 3, 3, 4, 4, 4), _finishes_under_a_trio),
    "fall": Idea(2, (3, 3, 4, 4, 4, 5, 5, 5), _uses_the_fall),
    "two": Idea(2, (4, 4, 4, 5, 5, 5, 6, 6), lambda game: not _uses_the_fall(game)),
    "three": Idea(3, (5, 5, 5, 5, 6, 6, 6, 6)),
}
