"""The levels, and creating a bot from the name of one."""

import logging
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from piramides.bots import beginner, easy, expert, master, normal
from piramides.bots.budget import SECONDS, Budget
from piramides.bots.goals import scoring_moves, winning_moves
from piramides.bots.kernel import module
from piramides.bots.likings import Liking, is_a_base, is_a_feint, is_a_trio
from piramides.bots.normal import Habits
from piramides.bots.steps import Steps, finish
from piramides.bots.tuning import MASTER_MODEL, OPPONENT_MODEL, changed
from piramides.rules import Colour, IllegalMoveError, Move, SetupError, View

Strategy = Callable[[View, random.Random], Move | Steps[Move]]
"""Gives a move at once, or the steps of a search for one."""

_log = logging.getLogger("piramides")


class Bot(Protocol):
    """Anything that picks one of a view's legal moves."""

    def choose(self, view: View) -> Move: ...


@dataclass(frozen=True, slots=True)
class _Level:
    choose: Callable[..., Move | Steps[Move]]
    uses_the_kernel: bool = False
    takes_a_budget: bool = False
    sees_every_win: bool = True


def _random_move(view: View, rng: random.Random) -> Move:
    return rng.choice(view.legal_moves())


# Its budget is fixed, and one that any device has time for.
_skilled = partial(
    expert.choose,
    budget=Budget(playouts=1000),
    model=changed(OPPONENT_MODEL, recent_rounds=2),
    liking=Liking(is_a_trio, 0.18),
)
_expert = partial(
    expert.choose, model=changed(OPPONENT_MODEL, recent_rounds=3), liking=Liking(is_a_base, 0.9)
)
_veteran = partial(
    master.choose, model=changed(MASTER_MODEL, recent_rounds=6), liking=Liking(is_a_feint, 0.14)
)

_LEVELS = {
    "random": _Level(_random_move, sees_every_win=False),
    "beginner": _Level(partial(beginner.choose, forgetfulness=0.45), sees_every_win=False),
    "novice": _Level(partial(beginner.choose, forgetfulness=0.25), sees_every_win=False),
    "easy": _Level(easy.choose),
    "casual": _Level(partial(normal.choose, habits=Habits(0.45, 2, chases_one_card=True))),
    "careful": _Level(partial(normal.choose, habits=Habits(0.4, 2, hoards=Colour.GREEN))),
    "normal": _Level(normal.choose),
    "skilled": _Level(_skilled, uses_the_kernel=True),
    "expert": _Level(_expert, uses_the_kernel=True, takes_a_budget=True),
    "veteran": _Level(_veteran, uses_the_kernel=True, takes_a_budget=True),
    "master": _Level(master.choose, uses_the_kernel=True, takes_a_budget=True),
}
LEVELS = tuple(_LEVELS)
LADDER = LEVELS[1:]
"""The levels to play against, weakest first. `random` is only a baseline."""

USUAL_LEVEL = "normal"
"""The one to seat when none is named. It needs no kernel."""

CHILDRENS_LEVEL = "easy"


@dataclass(frozen=True, slots=True)
class SeededBot:
    """A bot that wins if it can, and otherwise follows a strategy with its own random numbers."""

    strategy: Strategy
    rng: random.Random
    sees_every_win: bool = True
    """If not, the strategy is asked even when a move would win."""

    def choose(self, view: View) -> Move:
        return finish(self.choose_in_steps(view))

    def choose_in_steps(self, view: View) -> Steps[Move]:
        if not view.is_on_turn:
            raise IllegalMoveError("not_on_turn")
        if self.sees_every_win and (wins := winning_moves(view)):
            return self.rng.choice(scoring_moves(wins) or wins)
        choice = self.strategy(view, self.rng)
        return choice if isinstance(choice, Move) else (yield from choice)


def takes_a_budget(level: str) -> bool:
    """Whether this level thinks for as long as `seconds` or `playouts` allow."""
    return level in _LEVELS and _LEVELS[level].takes_a_budget


def check_available(level: str) -> None:
    """Raise `SetupError` if there is no such level, or if it cannot run on this device."""
    if level not in _LEVELS:
        raise SetupError("unknown_level", level=level, levels=LEVELS)
    if _LEVELS[level].uses_the_kernel:
        module.load()


def create(level: str, seed: int | None = None, **options: float | None) -> Bot:
    """Create a bot of that level. Given the same seed and views, it makes the same moves.

    The levels from `expert` up take either `seconds=` or `playouts=` for each move. Only
    `playouts=` is repeatable.

    >>> from piramides import Game
    >>> view = Game.new(seed=7).view(0)
    >>> create("normal", seed=1).choose(view) in view.legal_moves()
    True
    """
    return _create(level, seed, **options)


def _create(level: str, seed: int | None = None, **options: float | None) -> SeededBot:
    check_available(level)
    given = {option: value for option, value in options.items() if value is not None}
    for option, value in given.items():
        if not takes_a_budget(level) or option not in ("seconds", "playouts"):
            raise SetupError("bot_option", level=level, option=option)
        if not isinstance(value, int | float) or not 0 < value < math.inf:
            raise SetupError("bot_option_value", option=option, value=value)
    if len(given) > 1:
        raise SetupError("seconds_and_playouts")
    strategy = _LEVELS[level].choose
    if takes_a_budget(level):
        playouts = math.ceil(given["playouts"]) if "playouts" in given else None
        strategy = partial(strategy, budget=Budget(given.get("seconds", SECONDS), playouts))
    return SeededBot(strategy, random.Random(seed), _LEVELS[level].sees_every_win)


def move_in_a_room(level: str, view: View, seconds: float) -> Steps[Move]:
    """Choose a move within `seconds`. If the level cannot run here, the usual one plays instead.

    The bot has no seed, so its choices say nothing about the shuffle.
    """
    try:
        bot = _create(level, seconds=seconds if takes_a_budget(level) else None)
    except SetupError as error:
        _log.warning("%s The %s bot plays in its place.", error, USUAL_LEVEL)
        bot = _create(USUAL_LEVEL)
    return (yield from bot.choose_in_steps(view))
