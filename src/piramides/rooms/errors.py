"""The errors of rooms."""

from piramides.rules import GameError


class RefusedError(GameError):
    """A request that cannot be granted now, such as a move in a room that has been deleted."""


class MissingRoomError(RefusedError):
    """No room has that id, or it has been deleted."""

    def __init__(self) -> None:
        super().__init__("no_such_room")


class DamagedRoomError(RefusedError):
    """A room's stored events cannot be read. All that can be done with it is to delete it."""

    def __init__(self, keys: set[str] | None) -> None:
        super().__init__("room_damaged")
        self.keys = keys
        """The devices that played in it, or None if even that is lost."""


class ConflictError(Exception):
    """The store already holds that version of the room, or that short code."""
