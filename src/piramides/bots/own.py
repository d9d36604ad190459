"""A user's own bot, whose level is `package.module:Class`.

Loading one runs its code, so the name must come from the command line, never from a record.
"""

import inspect
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from piramides.bots.levels import Bot
from piramides.rules import GameError, Move, SetupError, View


def is_own(level: str) -> bool:
    return ":" in level


def load_bot(level: str, seed: int) -> Bot:
    """Import the class, searching the current folder too. It is given `seed=` if it takes one."""
    module, _, name = level.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        make = getattr(import_module(module), name)
        bot: Bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
        bot.choose  # noqa: B018  # Fail now if the bot has no `choose`.
    except (Exception, SystemExit) as error:
        raise SetupError("bot_not_loaded", bot=level, reason=describe_error(error)) from error
    return bot


@dataclass(frozen=True, slots=True)
class CheckedBot:
    """Wraps a bot, so that its exception or illegal move becomes a `GameError` that names it."""

    level: str
    bot: Bot

    def choose(self, view: View) -> Move:
        try:
            move = self.bot.choose(view)
            return view.check(move)
        except (Exception, SystemExit) as error:
            raise GameError(
                "bot_failed",
                bot=self.level,
                turn=len(view.history) + 1,
                reason=describe_error(error),
            ) from None


def describe_error(error: BaseException) -> GameError | str:
    """Turn an exception into a message's parameter. A `GameError` is kept, to be translated."""
    return error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
