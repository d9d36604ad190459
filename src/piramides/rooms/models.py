"""What a device is told about a game or a room. The page's `types.d.ts` is generated from these.

The page knows no rules, so they spell out everything that follows from the rules.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from piramides.formats.schema import RulesJson
from piramides.rooms.events import Options, SeatKind
from piramides.rooms.room import Status
from piramides.rules import Reason

Tower = tuple[str, ...]


class Model(BaseModel, frozen=True):
    # Both are for `types.d.ts`: it gets the docstrings, and a field with a default is always sent.
    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class Names(Model, frozen=True):
    es: str
    en: str


class Card(Model, frozen=True):
    id: str
    frame: str
    figure: Tower
    name: Names
    picture: bool
    """Whether it has one of the standard pictures."""


class Turn(Model, frozen=True):
    number: int
    """From 1."""

    seat: int
    move: str
    lifted: Tower | None = None
    """None for an exchange or a pass."""

    left: str | None = None
    """The pyramid that was uncovered, if any."""

    onto: str | None = None
    goal: str | None = None


class Race(Model, frozen=True):
    """Progress toward one ending."""

    reason: Reason
    have: int
    need: int


class Score(Model, frozen=True):
    won: list[str]
    hand_size: int
    races: list[Race]


class Outcome(Model, frozen=True):
    winner: int
    reason: Reason


class PublicScene(Model, frozen=True):
    """What everyone can see of a game."""

    turn: int | None
    """The seat to play, if the game is under way."""

    turns: int
    """How many have been played."""

    towers: tuple[Tower, ...]
    locked: Tower
    built: tuple[Tower, ...] | None
    """After a goal, the towers as they stood before one fell."""

    pile_size: int
    rules: RulesJson
    scores: list[Score]
    moves: list[Turn]
    """The latest turns, oldest first."""

    outcome: Outcome | None


class Secrets(Model, frozen=True):
    """What only one seat can see."""

    hand: list[str]
    legal_moves: list[str]
    lifts: list[str]
    """The bottom pyramid of all that may be lifted, even if it has nowhere to land."""

    unformed: list[str]
    """Cards in the hand whose figure stands, but must be formed again to score."""


class Scene(PublicScene, Secrets, frozen=True):
    """A game as one person sees it."""

    hands: list[list[str]] | None
    """Every seat's cards, when they are open."""


class Seat(Model, frozen=True):
    kind: SeatKind
    name: str
    level: str | None
    stand_in: bool


class TakeBack(Model, frozen=True):
    """A request that waits for consent."""

    seat: int
    turns: int
    """How many turns would be left."""

    agreed: bool
    """Whether this device has consented."""


class State(Scene, frozen=True):
    """A room as one device sees it."""

    id: str
    version: int
    status: Status
    seats: list[Seat]
    seat: int | None
    """The seat whose secrets these are."""

    mine: list[int]
    """All the seats that this device holds."""

    is_host: bool
    one_device: bool
    allows_hints: bool
    options: Options
    code: str | None
    rematch: str | None
    can_take_back: bool
    take_back: TakeBack | None


class Hint(Model, frozen=True):
    turns: int
    """How many turns had been played."""

    turn: Turn
    why: str
    """A key under `coach.why` in the catalogues."""

    card: str | None
    rival: int | None


class Summary(Model, frozen=True):
    """A room, for a list of games."""

    id: str
    status: Status
    seats: list[Seat]
    goals: list[int]


class Hosting(Model, frozen=True):
    id: str
    token: str


class Joined(Model, frozen=True):
    seat: int
    token: str


class StateMessage(Model, frozen=True):
    type: Literal["state"]
    state: State


class Presence(Model, frozen=True):
    type: Literal["presence"]
    present: list[int]
    """The seats whose devices are there."""

    overdue: bool
    """Whether a bot may be called to stand in for the seat on turn."""


Message = StateMessage | Presence
"""What a subscriber is sent."""
