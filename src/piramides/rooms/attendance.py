"""When each device was last seen in a room, by this backend or by another on the same store."""

import math
from collections.abc import Iterable, Set

from piramides.rooms.dependencies import Clock, Sighting
from piramides.rooms.timing import Timing

ANY_PAGE = ""
"""Takes the place of a key, to note that a page is watching, even a spectator's."""

_REPORTS_IN_A_PAGES_PRESENCE = 3
"""So one report can be lost before the others take a page for absent."""


class Attendance:
    def __init__(self, clock: Clock, timing: Timing) -> None:
        self._clock = clock
        self._timing = timing
        self._began_at = clock.monotonic()
        self._seen_at: dict[str, float] = {}
        self._present_until: dict[str, float] = {}
        self._unreported: set[str] = set()
        self._reported_at: dict[str, float] = {}

    def mark(self, key: str, seconds: float | None = None) -> None:
        """Note that a device is there, and for how long it then counts as present."""
        now = self._seen_at[key] = self._clock.monotonic()
        self._unreported.add(key)
        if seconds is not None:
            self._present_until[key] = now + seconds

    def present(self) -> set[str]:
        now = self._clock.monotonic()
        return {key for key, until in self._present_until.items() if until > now}

    def long_unseen(self, keys: Set[str]) -> set[str]:
        """Return those of these devices that have not been seen for long enough to be replaced."""
        since = self._clock.monotonic() - self._timing.stand_in
        return {key for key in keys if self._seen_at.get(key, self._began_at) <= since}

    def report(self, subscribed: Set[str]) -> list[Sighting]:
        """Return what the other backends are due to be told."""
        now, lease, due = self._clock.monotonic(), self._timing.page_presence, []
        for key in self._unreported | subscribed:
            if now - self._reported_at.get(key, -math.inf) < lease / _REPORTS_IN_A_PAGES_PRESENCE:
                continue
            self._reported_at[key] = now
            self._unreported.discard(key)
            if key in subscribed:
                due.append(Sighting(key, 0, lease))
            else:
                seen_at = self._seen_at[key]
                lasts = max(0, self._present_until.get(key, seen_at) - seen_at)
                due.append(Sighting(key, now - seen_at, lasts))
        return due

    def hear(self, sightings: Iterable[Sighting]) -> None:
        """Learn what other backends have seen. The latest sighting of a device decides."""
        now = self._clock.monotonic()
        for key, ago, lasts in sightings:
            if now - ago > self._seen_at.get(key, -math.inf):
                self._seen_at[key], self._present_until[key] = now - ago, now - ago + lasts
