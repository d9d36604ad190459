"""The bots in a simulation: ours by level, or the user's own by `package.module:Class`."""

import inspect
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from piramides import bots
from piramides.formats import Player
from piramides.rules import GameError, SetupError

EXPERT_PLAYOUTS = 10_000
"""Thinking by the clock would make results depend on the machine and on its load."""


@dataclass(frozen=True, slots=True)
class Entrant:
    level: str
    playouts: int | None = None

    @property
    def name(self) -> str:
        return f"{self.level},playouts={self.playouts}" if self.playouts else self.level

    @property
    def player(self) -> Player:
        return Player(self.name, self.level, self.playouts)

    def create(self, seed: int) -> bots.Bot:
        if ":" not in self.level:
            playouts = self.playouts or (EXPERT_PLAYOUTS if self.level == "expert" else None)
            return bots.create(self.level, seed, playouts=playouts)
        module, _, name = self.level.partition(":")
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            make = getattr(import_module(module), name)
            bot: bots.Bot = (
                make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
            )
            bot.choose  # noqa: B018  # Raises if there is none.
        except (Exception, SystemExit) as error:
            raise SetupError("bot_not_loaded", bot=self.level, reason=told(error)) from error
        return bot


def told(error: BaseException) -> GameError | str:
    return error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
