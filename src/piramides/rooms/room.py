"""A room at one version. Like a game, it is a value: `fold.py` makes the next one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from piramides.bots.levels import USUAL_LEVEL
from piramides.formats import Player, Record
from piramides.rooms import events, models
from piramides.rooms.events import Options, Seat
from piramides.rooms.play import Play
from piramides.rules import Card, Game


@dataclass(frozen=True, slots=True, repr=False)
class Room:
    id: str
    version: int
    changed_at: float
    seats: tuple[Seat, ...]
    host: str
    salt: str
    code: str | None
    options: Options
    play: Play
    """Dealt when the room is made, and shown to nobody until every seat is taken."""

    first: int

    turns: int = 0
    """How many have been played and not taken back."""

    stand_in_turns: int = 0
    """A bitmask of those that a bot played for a person. A set would be copied at every turn."""

    news: tuple[models.News, ...] = ()
    """The latest changes other than moves, oldest first."""

    departures: Mapping[str, models.Departure] = field(default_factory=dict)
    """Why each device that once held a seat holds none now."""

    has_had_rivals: bool = False
    """Whether two people have ever been in the game at once, since it started."""

    stopped: bool = False
    take_back: events.TakeBackAsked | None = None
    transfer_offers: tuple[events.TransferOffered, ...] = ()
    rematch: str | None = None
    rematch_of: str | None = None

    @property
    def game(self) -> Game:
        """The whole game, towers and all. A room that holds only cards refuses."""
        return self.play.full_game()

    @property
    def has_turns(self) -> bool:
        return self.play.turn is not None

    @property
    def is_full(self) -> bool:
        return all(seat.kind != "open" and not seat.invited for seat in self.seats)

    @property
    def status(self) -> models.Status:
        if self.stopped:
            return "closed"
        if not self.is_full:
            return "waiting"
        return "over" if self.play.game.outcome else "playing"

    @property
    def has_ended(self) -> bool:
        """Whether a game was played here, and has been won or stopped."""
        return self.is_full and self.status != "playing"

    @property
    def is_on_one_device(self) -> bool:
        return len(self.keys) <= 1

    @property
    def allows_hints(self) -> bool:
        """Whether hints were switched on, or only one person is playing."""
        people = sum(seat.kind != "bot" for seat in self.seats)
        return self.has_turns and (self.options.hints or people < 2)

    @property
    def are_hands_open(self) -> bool:
        """With no turns, a win can be withdrawn and play go on, so an ending shows no hand."""
        return (self.has_ended and self.has_turns) or (self.options.open_hands and self.is_full)

    @property
    def open_hands(self) -> list[tuple[Card, ...]] | None:
        """Every seat's hand, if everyone may see them."""
        if not self.are_hands_open:
            return None
        return [self.game.view(seat).hand for seat in range(len(self.seats))]

    @property
    def keys(self) -> set[str]:
        """The devices that hold a seat."""
        return {seat.key for seat in self.seats if seat.key}

    @property
    def bot_on_turn(self) -> str | None:
        """The level of the bot that is to move. Bots wait while people decide on a take-back."""
        if self.status != "playing" or self.take_back or self.play.turn is None:
            return None
        seat = self.seats[self.play.turn]
        return seat.level or (USUAL_LEVEL if seat.stand_in else None)

    def seat_at(self, turn: int) -> int:
        """Return the seat that plays the turn with this index."""
        return (self.first + turn) % len(self.seats)

    def was_played_by_a_stand_in(self, turn: int) -> bool:
        return bool(self.stand_in_turns >> turn & 1)

    def seats_since(self, turn: int) -> list[int]:
        """Return the seat of each turn from this index on."""
        return [self.seat_at(later) for later in range(turn, self.turns)]

    def seats_of(self, key: str | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if key and seat.key == key]

    def open_seat(self) -> int | None:
        """Return the first seat that anyone may take."""
        free = (number for number, seat in enumerate(self.seats) if seat.kind == "open")
        return None if self.stopped else next(free, None)

    def knows(self, key: str) -> bool:
        """Whether this device holds a seat or is the host."""
        return key == self.host or key in self.keys

    def record(self) -> Record:
        return Record(tuple(Player(seat.name, seat.level) for seat in self.seats), self.game)
