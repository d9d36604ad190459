"""The bots in a simulation: ours by level, or the user's own by `package.module:Class`."""

import inspect
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from piramides import bots
from piramides.bots.levels import takes_a_budget
from piramides.formats import Player
from piramides.rules import GameError, SetupError

PLAYOUTS = 10_000
"""The default budget. A time limit would make results depend on the machine's load."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A bot in a simulation. Its `level` is a built-in level or `package.module:Class`."""

    level: str
    playouts: int | None = None

    @property
    def name(self) -> str:
        return f"{self.level},playouts={self.playouts}" if self.playouts else self.level

    @property
    def player(self) -> Player:
        return Player(self.name, self.level, self.playouts)

    def create(self, seed: int) -> bots.Bot:
        """Create the bot for one game, importing the user's class if it is not built in."""
        if ":" not in self.level:
            playouts = self.playouts or (PLAYOUTS if takes_a_budget(self.level) else None)
            return bots.create(self.level, seed, playouts=playouts)
        module, _, name = self.level.partition(":")
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            make = getattr(import_module(module), name)
            bot: bots.Bot = (
                make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
            )
            bot.choose  # noqa: B018  # Fail now if the bot has no `choose`.
        except (Exception, SystemExit) as error:
            raise SetupError(
                "bot_not_loaded", bot=self.level, reason=describe_error(error)
            ) from error
        return bot


def describe_error(error: BaseException) -> GameError | str:
    """Turn an exception into a message's parameter. A `GameError` is kept, to be translated."""
    return error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
