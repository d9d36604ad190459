"""A gathering at one version, and the fold that makes the next. Like a room, it is a value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from piramides.rooms.errors import DamagedRoomError, RefusedError
from piramides.rooms.gatherings import events
from piramides.rooms.gatherings.events import Attendance, Event, Plan, Results, Table, read_event

_SECONDS_A_CODE_LASTS = 30 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    picture: str
    key: str
    attendance: Attendance = "in"
    former_keys: tuple[str, ...] = ()
    offer: events.PlaceOffered | None = None
    """The latest link that would move them to another device."""


@dataclass(frozen=True, slots=True, repr=False)
class Gathering:
    id: str
    salt: str
    organiser: str | None
    code: str | None
    plan: Plan | None
    """None for one table's rematches."""
    changed_at: float
    version: int = 1
    members: tuple[Member, ...] = ()
    rounds: tuple[events.RoundBegan, ...] = ()
    results: Results = field(default_factory=dict)
    is_open: bool = True
    shows_standings: bool = True
    is_time_called: bool = False
    is_finished: bool = False
    is_disbanded: bool = False

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those of the latest round."""
        return self.rounds[-1].tables if self.rounds else ()

    @property
    def rooms(self) -> list[str]:
        """Those of every round, in order."""
        return [table.room for one in self.rounds for table in one.tables]

    def code_at(self, now: float) -> str | None:
        """A mistyped code should not lead to the names of a class that met long ago."""
        return self.code if self.is_open and now - self.changed_at < _SECONDS_A_CODE_LASTS else None

    def members_on(self, key: str | None) -> list[int]:
        """Return those who play on this device, unless they have been removed."""
        members = enumerate(self.members)
        return [n for n, one in members if one.key == key and one.attendance != "removed"]

    def member(self, number: int) -> Member:
        if number not in range(len(self.members)):
            raise RefusedError("no_such_member")
        return self.members[number]

    def check_known(self, key: str | None) -> str:
        """Return the key of the organiser or of a member, or say why it is neither."""
        if key and (key == self.organiser or self.members_on(key)):
            return key
        if any(member.key == key for member in self.members):
            raise RefusedError("place_removed")
        has_moved = any(key in member.former_keys for member in self.members)
        raise RefusedError("place_moved" if has_moved else "bad_token")

    def check_organiser(self, key: str | None) -> None:
        if self.check_known(key) != self.organiser:
            raise RefusedError("not_organiser")

    def after(self, event: Event) -> "Gathering":
        return replace(self._changed_by(event), version=self.version + 1, changed_at=event.at)

    def _changed_by(self, event: Event) -> "Gathering":
        match event:
            case events.Arrived():
                arrived = Member(event.name, event.picture, event.key)
                return replace(self, members=(*self.members, arrived))
            case events.Renamed():
                return self._with_members([event.member], name=event.name)
            case events.NamesErased():
                return self._with_members(event.members, name="")
            case events.AttendanceChanged():
                return self._with_members(event.members, attendance=event.attendance, offer=None)
            case events.PlaceOffered():
                return self._with_members([event.member], offer=event)
            case events.DeviceChanged():
                old = self.members[event.members[0]]
                keys = {"key": event.key, "former_keys": (*old.former_keys, old.key)}
                return self._with_members(event.members, offer=None, attendance="in", **keys)
            case events.Switched():
                return replace(self, is_open=event.is_open, shows_standings=event.shows_standings)
            case events.RoundBegan():
                rounds, results = (*self.rounds, event), self.results | event.results
                return replace(
                    self, rounds=rounds, results=results, is_time_called=False, is_finished=False
                )
            case events.TimeCalled():
                return replace(self, is_time_called=True)
            case events.Finished():
                results = self.results | event.results
                return replace(self, results=results, is_finished=True, is_open=False)
            case events.Disbanded():
                return replace(self, is_disbanded=True, code=None)
        raise ValueError("a gathering begins only once")

    def _with_members(self, numbers: Sequence[int], **changes: Any) -> "Gathering":
        members = [*self.members]
        for number in numbers:
            members[number] = replace(members[number], **changes)
        return replace(self, members=tuple(members))


def begin(gathering_id: str, first: events.Gathered) -> Gathering:
    return Gathering(gathering_id, first.salt, first.organiser, first.code, first.plan, first.at)


def gathering_from_rows(
    gathering_id: str, rows: Sequence[tuple[int, str]], known: Gathering | None = None
) -> Gathering:
    """Fold stored events: all of them, or those that follow a known version."""
    try:
        later = [read_event(body) for _, body in rows]
        if not known:
            first = later.pop(0)
            assert isinstance(first, events.Gathered)
            known = begin(gathering_id, first)
        gathering = reduce(Gathering.after, later, known)
        if rows and gathering.version != rows[-1][0]:
            raise LookupError("an event is missing")
    except (ValueError, LookupError, AssertionError) as error:
        raise DamagedRoomError(None) from error
    return gathering
