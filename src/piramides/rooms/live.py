"""A room in memory: its latest version, who is present, and who has subscribed to it."""

import asyncio
import math
from typing import Protocol

from piramides.rooms import models
from piramides.rooms.decide import Actor
from piramides.rooms.dependencies import Clock
from piramides.rooms.errors import RefusedError
from piramides.rooms.names import shown_seats
from piramides.rooms.room import Room
from piramides.rooms.state import Viewer, public_scene, room_state
from piramides.rooms.timing import Timing


class Subscriber(Protocol):
    """Follows a room. Neither method may wait, so that a slow reader holds nobody up."""

    is_page: bool
    """A page is also told who is present, and needs bots to move at a pace that it can show."""

    def send(self, message: models.Message) -> None: ...

    def close(self, reason: RefusedError) -> None:
        """Hear that nothing more will be sent, and why."""


class LiveRoom:
    def __init__(self, room: Room, clock: Clock, timing: Timing) -> None:
        self.lock = asyncio.Lock()
        """Held while the room changes."""

        self.subscribers: dict[Subscriber, Viewer] = {}
        self.used_at = clock.monotonic()
        self.polled_at = -math.inf
        self.is_deleted = False
        self._clock = clock
        self._timing = timing
        self._loaded_at = clock.monotonic()
        self._seen_at: dict[str, float] = {}
        self._present_until: dict[str, float] = {}
        self._presence_sent: models.Presence | None = None
        self.room, self._seats = room, shown_seats(room.seating.seats)
        self.publish(room)

    def state(self, viewer: Viewer) -> models.State:
        return room_state(self.room, self._public, self._seats, viewer)

    def actor(self, key: str) -> Actor:
        return Actor(key, self._gone_keys() - {key}, self._clock.now() - self._timing.transfer)

    def publish(self, room: Room) -> None:
        """Make this the room's latest version, and send each subscriber its own state."""
        if room.seating.seats is not self.room.seating.seats:
            self._seats = shown_seats(room.seating.seats)
        self.room, self._public = room, public_scene(room)
        for subscriber, viewer in self.subscribers.items():
            if viewer.key and not room.seating.knows(viewer.key):
                subscriber.close(RefusedError(room.seating.departures.get(viewer.key, "bad_token")))
            else:
                self._send_state(subscriber, viewer)
        self.publish_presence()

    def publish_presence(self, newcomer: Subscriber | None = None) -> None:
        """Tell the pages who is present, if that has changed. A newcomer is told in any case."""
        if not self.is_watched_by_a_page():
            return
        presence = self.presence()
        has_changed, self._presence_sent = presence != self._presence_sent, presence
        for subscriber in self.subscribers:
            if subscriber.is_page and (has_changed or subscriber is newcomer):
                subscriber.send(presence)

    def presence(self) -> models.Presence:
        keys, gone, seating = self.present_keys(), self._gone_keys(), self.room.seating
        return models.Presence(
            type="presence",
            present=[number for number, seat in enumerate(seating.seats) if seat.key in keys],
            overdue=self.room.is_overdue(gone),
            is_host_gone=seating.host in gone,
        )

    def subscribe(self, subscriber: Subscriber, viewer: Viewer) -> None:
        self.subscribers[subscriber] = viewer
        self._send_state(subscriber, viewer)
        self.publish_presence(newcomer=subscriber)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        if key := self.subscribers.pop(subscriber).key:
            self._seen_at[key] = self._clock.monotonic()
            if subscriber.is_page:
                self.mark_present(key, is_page=True)
        self.used_at = self._clock.monotonic()
        self.publish_presence()

    def mark_present(self, key: str, is_page: bool = False) -> None:
        """Note that a device is there. An open page is never silent for as long as a program."""
        timing, now = self._timing, self._clock.monotonic()
        self._seen_at[key] = now
        self._present_until[key] = now + (timing.page_presence if is_page else timing.presence)

    def present_keys(self) -> set[str]:
        """Return the devices that are subscribed, or that made a request lately."""
        now = self._clock.monotonic()
        recent = {key for key, until in self._present_until.items() if until > now}
        return recent | {viewer.key for viewer in self.subscribers.values() if viewer.key}

    def is_watched_by_a_page(self) -> bool:
        """Whether a page is subscribed, or is polling because it cannot subscribe."""
        is_polled = self.polled_at + self._timing.page_presence > self._clock.monotonic()
        return is_polled or any(subscriber.is_page for subscriber in self.subscribers)

    def is_idle(self) -> bool:
        """Whether nobody has used the room for so long that it can leave memory."""
        is_old = self._clock.monotonic() - self.used_at > self._timing.idle_room
        return is_old and not self.subscribers and not self.lock.locked()

    def _gone_keys(self) -> set[str]:
        """Return the devices that have been away for long enough to be replaced."""
        seating, since = self.room.seating, self._clock.monotonic() - self._timing.stand_in
        away = {seating.host, *seating.keys} - self.present_keys()
        return {key for key in away if self._seen_at.get(key, self._loaded_at) <= since}

    def _send_state(self, subscriber: Subscriber, viewer: Viewer) -> None:
        subscriber.send(models.StateMessage(type="state", state=self.state(viewer)))
