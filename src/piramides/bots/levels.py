"""Creating a bot from the name of its level."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from piramides.bots import easy, expert, normal
from piramides.rules import IllegalMoveError, Move, SetupError, View

Strategy = Callable[[View, random.Random], Move]


class Bot(Protocol):
    """Anything that picks one of a view's legal moves."""

    def choose(self, view: View) -> Move: ...


def _random_move(view: View, rng: random.Random) -> Move:
    return rng.choice(view.legal_moves())


_STRATEGIES: dict[str, Strategy] = {
    "random": _random_move,
    "easy": easy.choose,
    "normal": normal.choose,
}
LEVELS = (*_STRATEGIES, "expert")


@dataclass(frozen=True, slots=True)
class _SeededBot:
    strategy: Strategy
    rng: random.Random

    def choose(self, view: View) -> Move:
        if not view.is_on_turn:
            raise IllegalMoveError("not_on_turn")
        return self.strategy(view, self.rng)


def create(level: str, seed: int | None = None, **options: float | None) -> Bot:
    """Create a bot of that level. Given the same seed and views, it makes the same moves.

    `expert` takes either `seconds=` or `playouts=` for each move. Only `playouts=` is repeatable.

    >>> from piramides import Game
    >>> view = Game.new(seed=7).view(0)
    >>> create("normal", seed=1).choose(view) in view.legal_moves()
    True
    """
    if level not in LEVELS:
        raise SetupError("unknown_level", level=level, levels=LEVELS)
    given = {option: value for option, value in options.items() if value is not None}
    for option, value in given.items():
        if level != "expert" or option not in ("seconds", "playouts"):
            raise SetupError("bot_option", level=level, option=option)
        if not isinstance(value, int | float) or not 0 < value < math.inf:
            raise SetupError("bot_option_value", option=option, value=value)
    if level != "expert":
        return _SeededBot(_STRATEGIES[level], random.Random(seed))
    if len(given) > 1:
        raise SetupError("seconds_and_playouts")
    expert.check_available()
    playouts = math.ceil(given["playouts"]) if "playouts" in given else None
    return expert.Expert(random.Random(seed), given.get("seconds", expert.SECONDS), playouts)
