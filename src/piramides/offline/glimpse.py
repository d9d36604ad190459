"""What the page needs to resume a game while Python is still starting."""

from pydantic_core import to_json

from piramides.rooms import scene
from piramides.rooms.dependencies import Clock
from piramides.rooms.live import LiveRoom
from piramides.rooms.play import TablePlay
from piramides.rooms.room import Room
from piramides.rooms.state import Viewer
from piramides.rooms.timing import Timing
from piramides.rooms.writing import json_of


def glimpse_of(room: Room) -> bytes:
    """Return the page's `Glimpse` in JSON, or nothing unless a game is under way on a table."""
    if room.status != "playing" or not isinstance(room.play, TablePlay):
        return b""
    live, game, key = LiveRoom(room, Clock(), Timing()), room.play.game, room.seating.host
    may_move = game.turn in room.seating.seats_of(key)
    later = map(game.after, game.legal_moves() if may_move else ())
    parts = {
        "state": json_of(live.state(Viewer(room.id, key, None))),
        "own": json_of(live.state(Viewer(room.id, key, game.turn)) if may_move else None),
        "next": to_json(next((one.turn for one in later if not one.outcome), None)),
        "deck": to_json(scene.cards(game.deck)),
    }
    return b"{%b}" % b",".join(b'"%b":%b' % (name.encode(), part) for name, part in parts.items())
