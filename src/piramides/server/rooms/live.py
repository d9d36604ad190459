"""A room in memory: its latest version, who is there, and who is listening."""

import asyncio
import time
from dataclasses import dataclass, field

import orjson

from piramides.server.errors import RefusedError
from piramides.server.rooms.room import Room
from piramides.server.rooms.state import States, Viewer
from piramides.server.scene import Json
from piramides.server.settings import Timing


@dataclass(eq=False, slots=True)
class Listener:
    """One socket. Pushing to it never waits, so a slow reader holds nobody up."""

    viewer: Viewer
    is_page: bool
    """A page also hears who is present, and needs bots to move at a pace that it can show."""

    backlog: int
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    dismissal: asyncio.Future[RefusedError] = field(default_factory=asyncio.Future)

    def push(self, message: Json) -> None:
        if self.outbox.qsize() >= self.backlog:
            self.dismiss(RefusedError("too_slow", 408))
        else:
            self.outbox.put_nowait(orjson.dumps(message).decode())

    def dismiss(self, reason: RefusedError) -> None:
        if not self.dismissal.done():
            self.dismissal.set_result(reason)


class LiveRoom:
    def __init__(self, room: Room, timing: Timing) -> None:
        self.room = room
        self.lock = asyncio.Lock()
        self.listeners: set[Listener] = set()
        self.used_at = time.monotonic()
        self.is_deleted = False
        self._timing = timing
        self._states = States(room)
        self._seen_at: dict[str, float] = {}
        self._presence_told: Json = {}

    def state(self, viewer: Viewer) -> Json:
        return self._states.of(viewer)

    def advance(self, room: Room) -> None:
        self.room, self._states = room, States(room, self._states)
        for listener in self.listeners:
            if listener.viewer.key and not room.knows(listener.viewer.key):
                listener.dismiss(RefusedError("seat_moved", 401))
            else:
                listener.push({"type": "state", "state": self.state(listener.viewer)})
        self.tell_presence()

    def add(self, listener: Listener) -> None:
        listener.push({"type": "state", "state": self.state(listener.viewer)})
        self.listeners.add(listener)
        if not self.tell_presence() and listener.is_page:
            listener.push(self._presence_told)

    def remove(self, listener: Listener) -> None:
        self.listeners.discard(listener)
        self.used_at = time.monotonic()
        self.tell_presence()

    def saw(self, key: str) -> None:
        self._seen_at[key] = time.monotonic()

    def present_keys(self) -> set[str]:
        since = time.monotonic() - self._timing.presence
        recent = {key for key, seen_at in self._seen_at.items() if seen_at > since}
        return recent | {listener.viewer.key for listener in self.listeners if listener.viewer.key}

    def is_watched_by_a_page(self) -> bool:
        return any(listener.is_page for listener in self.listeners)

    def is_overdue(self) -> bool:
        """Whether the turn of an absent person has waited long enough for a bot to stand in."""
        room = self.room
        seat = room.seats[room.game.turn]
        return (
            room.status == "playing"
            and seat.kind == "human"
            and not seat.stand_in
            and seat.key not in self.present_keys()
            and time.time() - room.turn_began >= self._timing.stand_in
        )

    def tell_presence(self) -> bool:
        """Tell the pages if it has changed, and say whether it had."""
        if not self.is_watched_by_a_page():
            return False
        keys = self.present_keys()
        present = [number for number, seat in enumerate(self.room.seats) if seat.key in keys]
        presence = {"type": "presence", "present": present, "overdue": self.is_overdue()}
        if presence == self._presence_told:
            return False
        self._presence_told = presence
        for listener in self.listeners:
            if listener.is_page:
                listener.push(presence)
        return True
