"""The server's own error."""

from piramides.rules import GameError


class StartError(GameError):
    """The server cannot start."""
