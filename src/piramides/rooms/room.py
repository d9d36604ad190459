"""A room at one version. Like a game, it is a value: `fold.py` makes the next one."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from piramides.bots.levels import USUAL_LEVEL
from piramides.formats import Player, Record
from piramides.rooms import models, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options
from piramides.rooms.play import Play, TablePlay, table_of
from piramides.rooms.seating import Seating
from piramides.rules import Card

_ENDING_ID_LENGTH = 24


@dataclass(frozen=True, slots=True, repr=False)
class Room:
    id: str
    version: int
    changed_at: float
    salt: str
    code: str | None
    options: Options
    seating: Seating
    play: Play
    """Dealt when the room is made, and shown to nobody until every seat is taken."""
    played_at: float = 0
    """When the last move was made, or the game was stopped."""
    news: tuple[models.News, ...] = ()
    """The latest changes other than moves, oldest first."""
    has_had_rivals: bool = False
    """Whether two people have ever been in the game at once, since it started."""
    stopped: bool = False
    rematch: str | None = None
    rematch_of: str | None = None

    @property
    def status(self) -> models.Status:
        if self.stopped:
            return "closed"
        if not self.seating.is_full:
            return "waiting"
        return "over" if self.play.game.outcome else "playing"

    @property
    def has_ended(self) -> bool:
        """Whether a game was played here, and has been won or stopped."""
        return self.seating.is_full and self.status != "playing"

    @property
    def ending(self) -> models.Ending | None:
        if not self.has_ended:
            return None
        name = tokens.key_of(f"{self.salt} {self.played_at}")[:_ENDING_ID_LENGTH]
        winner = self.play.game.outcome.winner if self.play.game.outcome else None
        return models.Ending(id=name, at=self.played_at, winner=winner)

    @property
    def turn(self) -> int | None:
        """The seat that must move, if the game has turns and is under way."""
        if isinstance(self.play, TablePlay) and self.status == "playing":
            return self.play.game.turn
        return None

    @property
    def allows_hints(self) -> bool:
        """Whether hints were switched on, or only one person is playing."""
        return self.options.hints or sum(seat.kind != "bot" for seat in self.seating.seats) < 2

    @property
    def are_hands_open(self) -> bool:
        """With real pyramids a win can be withdrawn and play go on, so only a stop shows them."""
        is_final = self.stopped or (isinstance(self.play, TablePlay) and self.has_ended)
        return self.seating.is_full and (is_final or self.options.open_hands)

    @property
    def open_hands(self) -> list[tuple[Card, ...]] | None:
        """Every seat's hand, if everyone may see them."""
        seats = range(len(self.seating.seats))
        return [self.play.game.view(seat).hand for seat in seats] if self.are_hands_open else None

    @property
    def bot_on_turn(self) -> str | None:
        """The level of the bot that is to move. Bots wait while people decide on a take-back."""
        if (turn := self.turn) is None or table_of(self.play).take_back:
            return None
        seat = self.seating.seats[turn]
        return seat.level or (USUAL_LEVEL if seat.stand_in else None)

    def is_overdue(self, gone: Set[str]) -> bool:
        """Whether a stand-in may be called, since the person on turn has one of these devices."""
        if (turn := self.turn) is None:
            return False
        return self.seating.seats[turn].key in gone and not self.seating.seats[turn].stand_in

    def open_seat(self) -> int | None:
        """Return the first seat that anyone may take."""
        free = (number for number, seat in enumerate(self.seating.seats) if seat.kind == "open")
        return None if self.stopped else next(free, None)

    def check_playing(self) -> None:
        if self.status != "playing":
            raise RefusedError("not_started" if self.status == "waiting" else "game_over")

    def check_allows_hints(self) -> None:
        if not self.allows_hints:
            raise RefusedError("hints_off")

    def check_up_to_date(self, seen: int, seats: Sequence[int]) -> None:
        """Refuse unless the game is still as these seats saw it in that version."""
        if not self.play.last_change_for(seats) <= seen <= self.version:
            raise RefusedError("stale_version")

    def record(self) -> Record:
        players = tuple(Player(seat.name, seat.level) for seat in self.seating.seats)
        return Record(players, table_of(self.play).game, self.options.open_hands)
