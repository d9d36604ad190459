"""What can happen to a room. These are stored, so a field may be added but never changed."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from piramides.formats.schema import CardJson, RulesJson

SeatKind = Literal["human", "open", "bot"]
Phrase = Literal["hello", "good_luck", "well_played", "so_close", "oops", "thanks"]

_LEAST_SECONDS_OVER_DAYS = 60 * 60


class Seat(BaseModel, frozen=True):
    name: str = ""
    picture: str = ""
    level: str | None = None
    key: str | None = None
    """The hash of the token of the device that holds it."""

    stand_in: bool = False
    """Whether a bot is playing for a person. With a `level`, the person has lost the seat."""

    has_left: bool = False
    """Whether its owner chose to leave, so that a page's reconnection does not bring them back."""

    invited: bool = False
    """Whether it is kept for someone who has yet to accept a rematch."""

    resigned: bool = Field(default=False, exclude_if=lambda has_resigned: not has_resigned)
    """If the game goes on, the seat also has a stand-in, which plays it to the end."""

    player: str = Field(default="", exclude_if=lambda player: not player)
    """Whose it is in its gathering's score."""

    def player_at(self, number: int) -> str:
        """Someone who has just sat down in this seat starts a score of their own."""
        return self.player or f"{number} {(self.key or self.level or '')[:12]}"

    @property
    def holder(self) -> str | None:
        """The device that plays it, or that may take it back from a stand-in."""
        return None if self.resigned and self.stand_in else self.key

    @property
    def kind(self) -> SeatKind:
        return "bot" if self.level else "human" if self.key else "open"


class Options(BaseModel, frozen=True):
    open_hands: bool = False
    simple: bool = False
    """Buttons that need no reading."""

    hints: bool = False
    """Whether several people may ask for them. One alone always may."""

    cards_only: bool = False
    """Whether the pyramids are real, and the room holds only the cards."""

    colours: dict[str, str] = {}
    """The paint in which to draw each colour, to match the players' own pyramids."""

    turn_seconds: int | None = None
    """How long a person's turn may take."""

    @property
    def is_over_days(self) -> bool:
        """Whether turns are so long that players are expected to go away between them."""
        return (self.turn_seconds or 0) >= _LEAST_SECONDS_OVER_DAYS


class _Event(BaseModel, frozen=True):
    at: float = 0
    """The time of day at which it was stored."""


class Created(_Event, frozen=True):
    type: Literal["created"] = "created"
    seats: tuple[Seat, ...]
    host: str

    salt: str
    """A secret from which the tokens of retried requests are derived."""

    code: str | None
    options: Options
    rules: RulesJson
    deck: list[CardJson]
    order: list[str]
    first: int
    rematch_of: str | None = None
    gathering: str | None = None
    is_organised: bool = False
    opening: tuple[str, ...] | None = Field(default=None, exclude_if=lambda moves: moves is None)
    """If it is played on from another game, the moves that it starts with."""


class Seated(_Event, frozen=True):
    """A seat is taken by a person or a bot, or is opened again."""

    type: Literal["seated"] = "seated"
    seat: int
    taker: Seat
    by_host: bool = False


class RematchAccepted(_Event, frozen=True):
    type: Literal["rematch_accepted"] = "rematch_accepted"
    seats: tuple[int, ...]


class Renamed(_Event, frozen=True):
    type: Literal["renamed"] = "renamed"
    seat: int
    name: str
    picture: str


class NamesErased(_Event, frozen=True):
    """Names have been erased from earlier events. These seats still bore one."""

    type: Literal["names_erased"] = "names_erased"
    seats: tuple[int, ...]


class Moved(_Event, frozen=True):
    type: Literal["moved"] = "moved"
    move: str
    seat: int | None = None
    """Given only in a game with no turns."""
    timed_out: bool = Field(default=False, exclude_if=lambda timed_out: not timed_out)
    """Whether a bot made it, since the person's time had run out."""


class Resigned(_Event, frozen=True):
    type: Literal["resigned"] = "resigned"
    seat: int
    timed_out: bool = False
    """Whether the seat's time ran out once too often."""


class TimeGivenBack(_Event, frozen=True):
    """The turn ran out while no backend was running, so it lasts this much longer."""

    type: Literal["time_given_back"] = "time_given_back"
    seconds: float


class TimeCalled(_Event, frozen=True):
    """The organiser ends the game, as a limit of rounds would."""

    type: Literal["time_called"] = "time_called"


class Said(_Event, frozen=True):
    type: Literal["said"] = "said"
    seat: int
    phrase: Phrase


class StandIn(_Event, frozen=True):
    """A bot starts, or stops, playing for these seats."""

    type: Literal["stand_in"] = "stand_in"
    seats: tuple[int, ...]
    playing: bool
    """True when the bot takes over."""

    has_left: bool = False


class TakeBackAsked(_Event, frozen=True):
    """A take-back awaits consent. Each consent repeats this, with one more key in `agreed`."""

    type: Literal["take_back_asked"] = "take_back_asked"
    seat: int
    turns: int
    agreed: tuple[str, ...]


class TakeBackRefused(_Event, frozen=True):
    type: Literal["take_back_refused"] = "take_back_refused"
    seat: int | None = None


class TookBack(_Event, frozen=True):
    """The game goes back to where it stood after this many turns."""

    type: Literal["took_back"] = "took_back"
    turns: int


class TransferOffered(_Event, frozen=True):
    type: Literal["transfer_offered"] = "transfer_offered"
    seat: int
    secret_key: str
    by_host: bool = False
    """Whether the host is reissuing someone else's seat."""


class Transferred(_Event, frozen=True):
    type: Literal["transferred"] = "transferred"
    seat: int
    key: str
    by_host: bool = False


class HostVoted(_Event, frozen=True):
    """A device names the seat that should replace a host who has gone."""

    type: Literal["host_voted"] = "host_voted"
    key: str
    seat: int


class HostChosen(_Event, frozen=True):
    """A vote ends: this device is the new host, or the old one come back."""

    type: Literal["host_chosen"] = "host_chosen"
    key: str


class Stopped(_Event, frozen=True):
    type: Literal["stopped"] = "stopped"
    withdrawn_by: int | None = None
    """For a rematch that is called off, the seat that has withdrawn its win in the game before."""


class Rematched(_Event, frozen=True):
    type: Literal["rematched"] = "rematched"
    room: str | None
    """None when the rematch on offer is gone."""
    seat: int | None = None
    """Who offered it."""


Event = (
    Created
    | Seated
    | RematchAccepted
    | Renamed
    | NamesErased
    | Moved
    | Resigned
    | TimeGivenBack
    | TimeCalled
    | Said
    | StandIn
    | TakeBackAsked
    | TakeBackRefused
    | TookBack
    | TransferOffered
    | Transferred
    | HostVoted
    | HostChosen
    | Stopped
    | Rematched
)

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def read_event(text: str) -> Event:
    return _EVENT.validate_json(text)
