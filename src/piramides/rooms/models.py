"""What a device is told about a game or a room. The page's `types.d.ts` is generated from these.

The page knows no rules, so they spell out everything that follows from the rules.
"""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from pydantic import ConfigDict

from piramides.rooms.events import Options, SeatKind
from piramides.rules import Outcome, Rules
from piramides.rules.ending import Race

Tower = tuple[str, ...]
Status = Literal["waiting", "playing", "over", "closed"]


@dataclass_transform(kw_only_default=True)
class Model:
    """Makes each subclass a dataclass. Only our own code makes these, so none is validated."""

    __pydantic_config__ = ConfigDict(use_attribute_docstrings=True)  # For `types.d.ts`.

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)


class Names(Model):
    es: str
    en: str


class Card(Model):
    id: str
    frame: str
    figure: Tower
    name: Names
    picture: bool
    """Whether it has one of the standard pictures."""


class Turn(Model):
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


class Score(Model):
    won: list[str]
    hand_size: int
    races: list[Race]


class PublicScene(Model):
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
    rules: Rules
    scores: list[Score]
    moves: list[Turn]
    """The latest turns, oldest first."""

    outcome: Outcome | None


class Secrets(Model):
    """What only one seat can see."""

    hand: list[str]
    legal_moves: list[str]
    lifts: list[str]
    """The bottom pyramid of all that may be lifted, even if it has nowhere to land."""

    unformed: list[str]
    """Cards in the hand whose figure stands, but must be formed again to score."""


class Scene(PublicScene, Secrets):
    """A game as one person sees it."""

    hands: list[list[str]] | None
    """Every seat's cards, when they are open."""


class Seat(Model):
    kind: SeatKind
    name: str
    level: str | None
    stand_in: bool


class TakeBack(Model):
    """A request that waits for consent."""

    seat: int
    turns: int
    """How many turns would be left."""

    agreed: bool
    """Whether this device has consented."""


class State(Scene):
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


class Hint(Model):
    turns: int
    """How many turns had been played."""

    turn: Turn
    why: str
    """A key under `coach.why` in the catalogues."""

    card: str | None
    rival: int | None


class Summary(Model):
    """A room, for a list of games."""

    id: str
    status: Status
    seats: list[Seat]
    goals: list[int]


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


Message = StateMessage | Presence
"""What a subscriber is sent."""
