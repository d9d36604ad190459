"""What a device is told about a game or a room. The page's `types.d.ts` is generated from these.

The page knows no rules, so they spell out everything that follows from the rules.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, dataclass_transform

from pydantic import ConfigDict

from piramides.rooms.events import Options, Phrase, SeatKind
from piramides.rules import Outcome, Rules
from piramides.rules.ending import Race
from piramides.rules.limit import Limit

Tower = tuple[str, ...]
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
    "time_given_back",
    "timed_out",
    "took_back",
    "win_withdrawn",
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
    kind: Literal["place", "exchange", "pass"]
    lifted: Tower | None = None

    left: str | None = None
    """The pyramid that was uncovered, if any."""

    onto: str | None = None
    goal: str | None = None
    by_stand_in: bool = False
    """Whether a bot played it for a person."""
    timed_out: bool = False
    """Whether that was because their time ran out."""


class Score(Model):
    won: list[str]
    hand_size: int
    races: list[Race]
    winning_frames: list[str]
    """The colours of which one more card would win."""

    winning_cards: list[str]
    """For the winner, the shown cards that make up the win."""


class CardTurn(Model):
    """A move with real pyramids."""

    number: int
    seat: int
    move: str
    kind: Literal["show", "exchange", "withdraw"]
    card: str | None
    """None for an exchange."""


class Resignation(Model):
    """The outcome when every other seat has resigned."""

    winner: int
    reason: Literal["resigned"] = "resigned"


class _Public(Model):
    """What everyone can see of any game."""

    turns: int
    """How many moves have been made."""
    pile_size: int
    rules: Rules
    scores: list[Score]
    hands: list[list[str]] | None
    """Every seat's cards, when they are open."""
    outcome: Outcome | Resignation | None


class PublicTable(_Public):
    kind: Literal["table"] = "table"
    turn: int | None
    """The seat to play, if the game is under way."""
    towers: tuple[Tower, ...]
    locked: Tower
    built: tuple[Tower, ...] | None
    """After a goal, the towers as they stood before one fell."""
    moves: list[Turn]
    """The latest turns, oldest first."""
    limit: Limit | None
    """The rounds left and who leads, if the game has a limit of rounds."""


class ShownCard(Model):
    seat: int
    card: str


class PublicCards(_Public):
    kind: Literal["cards"] = "cards"
    moves: list[CardTurn]
    last_shown: ShownCard | None
    """The card that the others are to check, and the only one that can be withdrawn."""
    withdrawal: str | None
    """The move that would withdraw it."""


class _Secrets(Model):
    """What only one seat can see of any game. Each `str` of a move is one of `legal_moves`."""

    hand: list[str]
    legal_moves: list[str]
    exchanges: dict[str, str]
    """By card, the move that exchanges it."""


class Landing(Model):
    onto: str | None
    """None for the table."""
    goal: str | None
    move: str


class TableSecrets(_Secrets):
    lifts: dict[str, list[Landing]]
    """By its bottom pyramid, all that may be lifted, even if it has nowhere to land."""
    passing: str | None
    """The move that passes, when there is no other."""
    exchanged: list[str]
    """The cards that this seat has put under the pile."""

    unformed: list[str]
    """Cards in the hand whose figure stands, but must be formed again to score."""


class CardsSecrets(_Secrets):
    shows: dict[str, str]
    """By card, the move that shows it."""


class TableScene(PublicTable, TableSecrets):
    """The whole game, as one person sees it."""


class CardsScene(PublicCards, CardsSecrets):
    """A game with real pyramids, as one person sees it."""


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
    other: str | None
    count: int | None

    figure: Tower
    """The pyramids to number on the table."""

    danger: Turn | None
    """The move that it forestalls or avoids."""


class Reading(Model):
    """What one seat can work out about the cards that it has not seen."""

    turns: int
    """How many turns had been played."""

    towers: dict[str, list[str]]
    """By its bottom pyramid, the unseen cards that a tower could become, nearest first."""

    wins_for: dict[str, list[int]]
    """By unseen card, the other seats that would win with it."""

    distances: dict[str, int | None] | None
    """If asked for, each of those cards' and the seat's own cards' fewest moves, if nobody
    interferes. None is more than `farthest`."""

    farthest: int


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
