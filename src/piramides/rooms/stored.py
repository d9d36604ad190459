"""Rebuilding a room from stored events, which may be damaged."""

import re
from collections.abc import Sequence

from piramides.rooms.errors import DamagedRoomError
from piramides.rooms.events import read_event
from piramides.rooms.fold import room_from_events
from piramides.rooms.room import Room

_HOST_KEY = re.compile(r'"host": ?"([0-9a-f]{64})"')
_KEY = re.compile("[0-9a-f]{64}")


def room_from_rows(room_id: str, rows: Sequence[tuple[int, str]]) -> Room:
    """Rebuild a room from each event's version and JSON, or raise `DamagedRoomError`."""
    try:
        room = room_from_events(room_id, [read_event(body) for _, body in rows])
        if room.version != rows[-1][0]:
            raise LookupError("an event is missing")
    except (ValueError, LookupError, AssertionError) as error:
        text = " ".join(str(body) for _, body in rows)
        raise DamagedRoomError({*_KEY.findall(text)} if _HOST_KEY.search(text) else None) from error
    return room
