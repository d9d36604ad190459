"""What a device is told about a room. The page's `types.d.ts` is generated from these."""

from dataclasses import field
from typing import Any, Literal

from piramides.rooms.events import Options, Phrase, SeatKind
from piramides.rooms.scene_models import CardsScene, Model, Names, TableScene

Status = Literal["waiting", "playing", "over", "closed"]
Departure = Literal["seat_moved", "seat_left", "seat_removed", "seat_reissued"]
TakeBackObstacle = Literal["no_move", "already_asked", "card_drawn", "stand_in"]
NewsKind = Literal[
    "declined",
    "given_to_a_bot",
    "left",
    "moved_device",
    "new_host",
    "reclaimed",
    "reissued",
    "rematch_offered",
    "renamed",
    "resigned",
    "returned",
    "stood_in",
    "take_back_lapsed",
    "take_back_refused",
    "take_back_withdrawn",
    "time_called",
    "time_given_back",
    "timed_out",
    "took_back",
    "win_withdrawn",
]


class Seat(Model):
    kind: SeatKind
    name: str
    """As it was given, if it was."""
    shown: Names
    """The name to show. No two at a table look the same."""
    level: str | None
    stand_in: bool
    resigned: bool
    invited: bool
    """Whether its player has yet to accept this rematch."""

    picture: str
    """No two people at a table have the same one."""


class News(Model):
    """Something that happened at the table, other than a move."""

    version: int
    kind: NewsKind
    seat: int
    """Whom it is about."""

    seats: list[int] = field(default_factory=list)
    """For a take-back, the seat of each move that was undone."""

    name: str = ""
    """The name that the seat had before."""

    count: int = 0
    """For a return, how many of the seat's latest turns a bot played."""


class Said(Model):
    version: int
    seat: int
    phrase: Phrase
    at: float


class TakeBack(Model):
    """A request that waits for consent."""

    seat: int
    turns: int
    """How many turns would be left."""

    agreed: bool
    """Whether this device has consented."""

    seats: list[int]
    """The seat of each move that would be undone."""

    waiting_for: list[int]


class Ending(Model):
    id: str
    """The same in every copy of this game, so that a result is counted once."""
    at: float
    winner: int | None
    """None if it was stopped."""


class _Written:
    """What `writing.py` keeps on a state, in slots so that none of it is a field."""

    __slots__ = ("json", "public")
    json: bytes
    public: Any


class RoomFacts(Model, _Written):
    """What a device is told of a room, whatever is played in it."""

    id: str
    version: int
    status: Status
    seats: list[Seat]
    seat: int | None
    """The seat whose secrets these are."""
    mine: list[int]
    """All the seats that this device holds."""
    is_host: bool
    host_candidates: list[int]
    """The seats that have a vote to replace the host."""
    host_vote: int | None
    one_device: bool
    options: Options
    code: str | None
    ending: Ending | None
    gathering: str | None
    """If an organiser has seated this table."""
    rematch: str | None
    rematch_of: str | None
    is_practice: bool
    """Whether it was played on from another game, and so counts for no record."""
    news: tuple[News, ...]
    phrases: tuple[Said, ...]
    """What has been said since the last move."""
    deadline: float | None
    """When the time of the person on turn runs out, in seconds since 1970."""
    is_over_days: bool


class TableState(RoomFacts, TableScene):
    allows_hints: bool
    take_back_seats: list[int]
    """The seat of each move that this device could ask to undo."""
    take_back_obstacle: TakeBackObstacle | None
    take_back: TakeBack | None


class CardsState(RoomFacts, CardsScene):
    # The HTTP API promises these two of every state.
    turn: None = None
    towers: tuple[()] = ()


State = TableState | CardsState
"""A room as one device sees it. `kind` tells the two apart."""


class Summary(Model):
    """A room, for a list of games."""

    id: str
    status: Status
    turn: int | None
    seats: list[Seat]
    mine: list[int]
    is_member: bool
    """Whether this device still holds a seat, or is the host."""
    has_resigned: bool
    """Whether this device has given all its seats up to bots."""
    seconds_left: float | None
    """Of the turn, if it has a clock."""
    goals: list[int]
    ending: Ending | None
    cards_only: bool
    changed_at: float
    """In seconds since 1970."""
    is_rematch_waiting: bool
    is_practice: bool


class GatheringSummary(Model):
    id: str
    people: int
    is_live: bool


class Summaries(Model):
    """A room that is in neither list does not exist."""

    found: list[Summary]
    damaged: list[str]
    gatherings: list[GatheringSummary]


class Hosting(Model):
    id: str
    token: str


class Joined(Model):
    seat: int
    token: str


class StateMessage(Model):
    type: Literal["state"]
    state: State


class Presence(Model):
    type: Literal["presence"]
    present: list[int]
    """The seats whose devices are there."""

    overdue: bool
    """Whether a bot may be called to stand in for the seat on turn."""
    is_host_gone: bool
    """Whether the players may vote for a new one."""


class Snapshot(Model):
    """All that a subscription would send, for a page that cannot have one."""

    state: State
    presence: Presence


Message = StateMessage | Presence
"""What a subscriber is sent."""
