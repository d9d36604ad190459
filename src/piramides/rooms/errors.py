"""The errors of rooms."""

from piramides.rules import GameError


class RefusedError(GameError):
    """A request that cannot be granted now, such as a move in a room that has been deleted."""


class ConflictError(Exception):
    """The store already holds that version of the room, or that short code."""
