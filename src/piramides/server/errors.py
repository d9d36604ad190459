"""What the server refuses."""

from typing import Any

from piramides.rules import GameError


class RefusedError(GameError):
    """A refusal with its own HTTP status. Any other `GameError` is a 422."""

    def __init__(self, code: str, status: int, **params: Any) -> None:
        super().__init__(code, **params)
        self.status = status


class StartError(GameError):
    """The server cannot start."""
