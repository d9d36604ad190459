"""What can happen to a gathering. These are stored, so a field may be added but never changed."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from piramides.formats.schema import CardJson, RulesJson
from piramides.rooms.events import Options

Attendance = Literal["in", "left", "removed"]


class _Fact(BaseModel, frozen=True, defer_build=True):
    pass


class Plan(_Fact, frozen=True):
    """How an organiser wants every table to be."""

    table_size: int
    options: Options
    rules: RulesJson
    deck: list[CardJson]


class Table(_Fact, frozen=True):
    room: str
    members: tuple[int | None, ...] = ()
    """By seat, with None for a bot. A rematch lists none."""


class Result(_Fact, frozen=True):
    player: str
    has_won: bool
    goals: int


Results = dict[str, tuple[Result, ...]]
"""By room. They are kept here, so that the score outlives a deleted room."""


class _Event(_Fact, frozen=True):
    at: float = 0


class Gathered(_Event, frozen=True):
    type: Literal["gathered"] = "gathered"
    salt: str
    organiser: str | None = None
    code: str | None = None
    plan: Plan | None = None


class Arrived(_Event, frozen=True):
    """Members are numbered in the order of these."""

    type: Literal["arrived"] = "arrived"
    key: str
    name: str
    picture: str


class Renamed(_Event, frozen=True):
    type: Literal["renamed"] = "renamed"
    member: int
    name: str


class NamesErased(_Event, frozen=True):
    type: Literal["names_erased"] = "names_erased"
    members: tuple[int, ...]


class AttendanceChanged(_Event, frozen=True):
    type: Literal["attendance_changed"] = "attendance_changed"
    members: tuple[int, ...]
    attendance: Attendance


class PlaceOffered(_Event, frozen=True):
    type: Literal["place_offered"] = "place_offered"
    member: int
    secret_key: str


class DeviceChanged(_Event, frozen=True):
    type: Literal["device_changed"] = "device_changed"
    members: tuple[int, ...]
    key: str


class Switched(_Event, frozen=True):
    type: Literal["switched"] = "switched"
    is_open: bool
    shows_standings: bool


class RoundBegan(_Event, frozen=True):
    type: Literal["round_began"] = "round_began"
    tables: tuple[Table, ...]
    results: Results


class TimeCalled(_Event, frozen=True):
    type: Literal["time_called"] = "time_called"


class Finished(_Event, frozen=True):
    type: Literal["finished"] = "finished"
    results: Results


class Disbanded(_Event, frozen=True):
    """It is being deleted, so none of its rooms may be made any more."""

    type: Literal["disbanded"] = "disbanded"


Event = (
    Gathered
    | Arrived
    | Renamed
    | NamesErased
    | AttendanceChanged
    | PlaceOffered
    | DeviceChanged
    | Switched
    | RoundBegan
    | TimeCalled
    | Finished
    | Disbanded
)

_EVENT: TypeAdapter[Event] = TypeAdapter(
    Annotated[Event, Field(discriminator="type")], config={"defer_build": True}
)


def read_event(text: str) -> Event:
    return _EVENT.validate_json(text)
