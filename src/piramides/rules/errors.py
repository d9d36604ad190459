"""Refusals. Each has a stable code and parameters; `locales` turns them into words."""

from typing import Any


class GameError(ValueError):
    """Anything that Pirámides refuses. Programs should test `code`, not the message."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        """Return the message in English."""
        # Imported here because `locales` names pyramids and cards, and so imports the rules.
        from piramides.locales import Words

        return Words("en").error(self)


class UnreadableMoveError(GameError):
    """The text is not a move in the game's notation."""


class IllegalMoveError(GameError):
    """The rules forbid the move in this position."""


class AmbiguousMoveError(GameError):
    """The move forms several goals and does not say which one to show."""


class SetupError(GameError):
    """No game can start from these players, cards or house rules."""
