"""What a device can ask a gathering to do, and the rule for each.

Each `RosterCommand` is also a call of the page's, under its own name in snake case. A retry of one
changes nothing.
"""

from collections.abc import Iterator
from typing import assert_never

from pydantic import Field

from piramides.art.avatar import AVATARS
from piramides.formats import clean_name, distinct_names
from piramides.formats.player import MAX_NAME_LENGTH
from piramides.formats.schema import StrictModel
from piramides.rooms import tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.gatherings import events
from piramides.rooms.gatherings.events import Attendance, Event
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.seating import person_seat

MAX_PEOPLE = 200
MOST_ON_A_DEVICE = 2


class AddAMember(StrictModel):
    """Enter someone on a device that is already known: the organiser, or a second child."""

    name: str
    picture: str = ""
    already: int
    """How many the device has so far."""


class RenameAMember(StrictModel):
    member: int
    name: str


class RemoveAMember(StrictModel):
    member: int


class ReadmitAMember(StrictModel):
    """Bring back someone who was removed or has left, on the device that they had."""

    member: int


class OfferAPlace(StrictModel):
    """Let whoever has this secret take a member's place, once, on another device."""

    member: int
    secret: str = Field(min_length=tokens.UNGUESSABLE_LENGTH)


class Attend(StrictModel):
    """Leave, or come back, with everyone on this device."""

    is_here: bool


class SwitchTheGathering(StrictModel):
    is_open: bool | None = None
    shows_standings: bool | None = None


class CallTime(StrictModel):
    """End a round now, as a limit of rounds would."""

    round: int


RosterCommand = (
    AddAMember
    | RenameAMember
    | RemoveAMember
    | ReadmitAMember
    | OfferAPlace
    | Attend
    | SwitchTheGathering
    | CallTime
)


def decide(gathering: Gathering, key: str, command: RosterCommand) -> Iterator[Event]:
    """Yield the events to store, or raise a refusal."""
    mine = gathering.members_on(gathering.check_known(key))
    if not isinstance(command, AddAMember | Attend):
        gathering.check_organiser(key)
    match command:
        case AddAMember():
            if len(mine) == command.already:
                yield _arrival(gathering, key, command.name, command.picture)
        case RenameAMember():
            name = _unique(clean_name(command.name), gathering, command.member)
            if gathering.member(command.member).name != name:
                yield events.Renamed(member=command.member, name=name)
        case RemoveAMember():
            yield from _attending(gathering, [command.member], "removed")
        case ReadmitAMember():
            if (member := gathering.member(command.member)).attendance == "removed":
                _check_space(gathering, member.key)
            yield from _attending(gathering, [command.member], "in")
        case OfferAPlace():
            member, secret_key = gathering.member(command.member), tokens.key_of(command.secret)
            if member.attendance == "removed":
                raise RefusedError("no_such_member")
            if not member.offer or member.offer.secret_key != secret_key:
                yield events.PlaceOffered(member=command.member, secret_key=secret_key)
        case Attend():
            yield from _attending(gathering, mine, "in" if command.is_here else "left")
        case SwitchTheGathering():
            now = {"is_open": gathering.is_open, "shows_standings": gathering.shows_standings}
            if (wanted := now | command.model_dump(exclude_none=True)) != now:
                yield events.Switched.model_validate(wanted)
        case CallTime():
            if 0 < command.round == len(gathering.rounds) and not gathering.is_time_called:
                yield events.TimeCalled()
        case _:
            assert_never(command)


def join(gathering: Gathering, key: str, name: str, picture: str) -> Iterator[Event]:
    if not any(key == member.key or key in member.former_keys for member in gathering.members):
        yield _arrival(gathering, key, name, picture)


def claim(gathering: Gathering, key: str, secret: str, expired_at: float) -> Iterator[Event]:
    """Move a member to this device, with anyone who shared their old one."""
    if gathering.members_on(key):
        return
    for member in gathering.members:
        offer = member.offer
        if offer and offer.secret_key == tokens.key_of(secret) and offer.at > expired_at:
            yield events.DeviceChanged(members=tuple(gathering.members_on(member.key)), key=key)
            return
    raise RefusedError("link_used")


def _arrival(gathering: Gathering, key: str, name: str, picture: str) -> Event:
    if not gathering.is_open and key != gathering.organiser:
        raise RefusedError("door_closed")
    _check_space(gathering, key)
    seat = person_seat(key, name, picture)
    picture = seat.picture or AVATARS[len(gathering.members) % len(AVATARS)]
    return events.Arrived(key=key, name=_unique(seat.name, gathering), picture=picture)


def _unique(name: str, gathering: Gathering, own: int | None = None) -> str:
    """Number the second Fox once and for all, so that every table and screen agrees."""
    taken = [member.name for number, member in enumerate(gathering.members) if number != own]
    if not name or distinct_names([name], taken) == [name]:
        return name
    short = name[: MAX_NAME_LENGTH - len(" 200")].strip()
    return distinct_names([short], [*taken, short, f"{short} 1"])[0]


def _check_space(gathering: Gathering, key: str) -> None:
    if sum(member.attendance != "removed" for member in gathering.members) >= MAX_PEOPLE:
        raise RefusedError("gathering_full", limit=MAX_PEOPLE)
    if len(gathering.members_on(key)) >= MOST_ON_A_DEVICE:
        raise RefusedError("device_full")


def _attending(gathering: Gathering, members: list[int], now: Attendance) -> Iterator[Event]:
    if changed := tuple(one for one in members if gathering.member(one).attendance != now):
        yield events.AttendanceChanged(members=changed, attendance=now)
