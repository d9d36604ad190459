"""Refusals. Each has a stable code and parameters; `locales` turns them into words."""

from collections.abc import Callable
from typing import Any, ClassVar


class GameError(ValueError):
    """Anything that Pirámides refuses. Programs should test `code`, not the message."""

    in_english: ClassVar[Callable[["GameError"], str]]
    """Words an error. The rules know no language, so `piramides/__init__.py` supplies it."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        """Return the message in English."""
        return GameError.in_english(self)


class UnreadableMoveError(GameError):
    """The text is not a move in the game's notation."""


class IllegalMoveError(GameError):
    """The rules forbid the move in this position."""


class AmbiguousMoveError(GameError):
    """The move forms several goals and does not say which one to show."""


class SetupError(GameError):
    """No game can start from these players, cards or house rules."""
