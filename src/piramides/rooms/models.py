"""What a device is told about a game or a room. The page's `types.d.ts` is generated from these.

The page knows no rules, so they spell out everything that follows from the rules.
"""

from dataclasses import dataclass, field
from typing import Literal, dataclass_transform

from pydantic import ConfigDict

from piramides.rooms.events import Options, SeatKind
from piramides.rules import Outcome, Rules
from piramides.rules.ending import Race

Tower = tuple[str, ...]
Status = Literal["waiting", "playing", "over", "closed"]
Departure = Literal["seat_moved", "seat_left", "seat_removed", "seat_reissued"]
TakeBackObstacle = Literal["no_move", "already_asked", "card_drawn", "stand_in"]
NewsKind = Literal[
    "declined",
    "given_to_a_bot",
    "left",
    "moved_device",
    "reclaimed",
    "reissued",
    "rematch_offered",
    "renamed",
    "returned",
    "stood_in",
    "take_back_lapsed",
    "take_back_refused",
    "take_back_withdrawn",
    "took_back",
]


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

    picture_id: str | None
    """That picture's id, or the id of an image that the deck's maker keeps in their browser."""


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
    by_stand_in: bool = False
    """Whether a bot played it for a person."""


class Score(Model):
    won: list[str]
    hand_size: int
    races: list[Race]
    counted: list[list[str]]
    """For each race, the shown cards that count toward it."""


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
    last_shown: str | None = None
    """With real pyramids, the card that the others are to check."""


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
    stand_in: bool = False
    invited: bool = False
    """Whether its player has yet to accept this rematch."""

    picture: str = ""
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
    takes_bots: bool
    options: Options
    code: str | None
    rematch: str | None
    rematch_of: str | None
    news: list[News]
    can_take_back: bool
    take_back_seats: list[int]
    """The seat of each move that this device could ask to undo."""

    take_back_obstacle: TakeBackObstacle | None
    take_back: TakeBack | None


class Hint(Model):
    turns: int
    """How many turns had been played."""

    turn: Turn
    why: str
    message: str
    """The key of the reason in the catalogues. It may name any of the following."""

    card: str | None
    rival: int | None
    moves_left: int | None
    piece: str | None


class Summary(Model):
    """A room, for a list of games."""

    id: str
    status: Status
    seats: list[Seat]
    goals: list[int]
    winner: int | None
    changed_at: float
    """In seconds since 1970."""

    is_rematch_waiting: bool
    is_damaged: bool = False
    """If so, nothing else is known of it."""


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


class Snapshot(Model):
    """All that a subscription would send, for a page that cannot have one."""

    state: State
    presence: Presence


Message = StateMessage | Presence
"""What a subscriber is sent."""
