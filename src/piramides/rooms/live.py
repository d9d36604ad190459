"""A room in memory: its latest version, who is present, and who has subscribed to it."""

import asyncio
from typing import Protocol

from piramides.rooms import models
from piramides.rooms.attendance import ANY_PAGE, Attendance
from piramides.rooms.decide import Actor
from piramides.rooms.dependencies import Clock, Sighting
from piramides.rooms.errors import RefusedError
from piramides.rooms.names import shown_seats
from piramides.rooms.room import Room
from piramides.rooms.state import Viewer, public_scene, room_state
from piramides.rooms.timing import Timing
from piramides.rooms.writing import PublicPart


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
        self.loaded_at = clock.now()
        self.attendance = Attendance(clock, timing)
        self.was_changed_here = False
        """Whether this backend stored the latest version."""

        self.is_deleted = False
        self._clock = clock
        self._timing = timing
        self._states: dict[Viewer, models.State] = {}
        self._presence_sent: models.Presence | None = None
        self.room, self._seats = room, shown_seats(room.seating.seats)
        self.publish(room)

    def state(self, viewer: Viewer) -> models.State:
        """Return the viewer's state, which a push and the reply to its move share."""
        if (state := self._states.get(viewer)) is None:
            state = self._states[viewer] = room_state(self.room, self._scene, self._seats, viewer)
            state.public = self._public
        return state

    def release_states(self) -> None:
        """Free the states built so far. Kept until the next move, they take 20 kB a room."""
        self._states = {}

    def actor(self, key: str) -> Actor:
        now = self._clock.now()
        return Actor(key, self._gone_keys() - {key}, now, now - self._timing.transfer)

    def publish(self, room: Room, was_changed_here: bool = False) -> None:
        """Make this the room's latest version, and send each subscriber its own state."""
        if room.seating.seats is not self.room.seating.seats:
            self._seats = shown_seats(room.seating.seats)
        self.room, self.was_changed_here = room, was_changed_here
        self._scene, self._states = public_scene(room), {}
        self._public = PublicPart(self._scene)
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
            self.attendance.mark(key, self._timing.page_presence if subscriber.is_page else None)
        self.used_at = self._clock.monotonic()
        self.publish_presence()

    def mark_present(self, key: str, is_page: bool = False) -> None:
        """Note that a device is there. An open page is never silent for as long as a program."""
        self.attendance.mark(key, self._timing.page_presence if is_page else self._timing.presence)

    def present_keys(self) -> set[str]:
        """Return the devices that are subscribed, or that made a request lately."""
        return (self.attendance.present() | self._subscribed_keys()) - {ANY_PAGE}

    def is_watched_by_a_page(self) -> bool:
        """Whether a page is subscribed, or is polling because it cannot subscribe."""
        has_a_page = any(subscriber.is_page for subscriber in self.subscribers)
        return has_a_page or ANY_PAGE in self.attendance.present()

    def sightings_to_report(self) -> list[Sighting]:
        pages = {ANY_PAGE for subscriber in self.subscribers if subscriber.is_page}
        return self.attendance.report(self._subscribed_keys() | pages)

    def close_subscribers(self, reason: RefusedError) -> None:
        for subscriber in self.subscribers:
            subscriber.close(reason)

    def is_idle(self) -> bool:
        """Whether nobody has used the room for so long that it can leave memory."""
        is_old = self._clock.monotonic() - self.used_at > self._timing.idle_room
        return is_old and not self.subscribers and not self.lock.locked()

    def _gone_keys(self) -> set[str]:
        """Return the devices that have been away for long enough to be replaced."""
        seating = self.room.seating
        expected = {*seating.keys} if self.room.is_organised else {seating.host, *seating.keys}
        if self.room.options.is_over_days:  # Being away is then how the game is played.
            expected -= seating.keys
        unseen = self.attendance.long_unseen(expected)
        return unseen and unseen - self.present_keys()

    def _subscribed_keys(self) -> set[str]:
        return {viewer.key for viewer in self.subscribers.values() if viewer.key}

    def _send_state(self, subscriber: Subscriber, viewer: Viewer) -> None:
        subscriber.send(models.StateMessage(type="state", state=self.state(viewer)))
