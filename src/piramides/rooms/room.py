"""A room at one version. Like a game, it is a value: `fold.py` makes the next one."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from piramides.bots.levels import USUAL_LEVEL
from piramides.formats import Player, Record
from piramides.rooms import models, scene_models, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options
from piramides.rooms.play import Play, TablePlay, table_of
from piramides.rooms.seating import Seating
from piramides.rules import Card, Outcome
from piramides.rules.ending import Reason
from piramides.rules.limit import Limit, leader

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
    gathering: str
    """The id of the one that it is a round of, or that its first rematch would begin."""
    is_organised: bool
    called_after: int | None = None
    """How many turns had been played when the organiser called time."""
    played_at: float = 0
    """When the last move was made, or the game was stopped."""
    turn_began_at: float = 0
    """When the clock of this turn started, moved on by any time that was given back."""
    phrases: tuple[models.Said, ...] = ()
    news: tuple[models.News, ...] = ()
    """The latest changes other than moves, oldest first."""
    has_had_rivals: bool = False
    """Whether two people have ever been in the game at once, since it started."""
    stopped: bool = False
    rematch: str | None = None
    rematch_of: str | None = None
    is_practice: bool = False

    @property
    def status(self) -> models.Status:
        if self.stopped:
            return "closed"
        if not self.seating.is_full:
            return "waiting"
        return "over" if self.outcome else "playing"

    @property
    def outcome(self) -> Outcome | scene_models.Resignation | None:
        if (winner := self.seating.last_standing) is not None:
            return scene_models.Resignation(winner=winner)
        if (limit := self.limit_if_called) and limit.leader is not None:
            return self.play.game.outcome or Outcome(limit.leader, Reason.MOST_GOALS)
        return self.play.game.outcome

    @property
    def limit_if_called(self) -> Limit | None:
        """Calling time is a limit of rounds that has just run out."""
        if self.called_after is None:
            return None
        game = table_of(self.play).game
        is_overtime = leader(game.history[: self.called_after]) is None
        return replace(Limit.of(0, game.history, game.first, game.players), is_overtime=is_overtime)

    @property
    def is_cut_short(self) -> bool:
        """Whether the room has ended a game that its rules would let go on."""
        return self.stopped or self.outcome != self.play.game.outcome

    @property
    def has_ended(self) -> bool:
        """Whether a game was played here, and has been won or stopped."""
        return self.seating.is_full and self.status != "playing"

    @property
    def ending(self) -> models.Ending | None:
        if not self.has_ended:
            return None
        name = tokens.key_of(f"{self.salt} {self.played_at}")[:_ENDING_ID_LENGTH]
        winner = self.outcome.winner if self.outcome else None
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

    @property
    def deadline(self) -> float | None:
        """When time runs out for the person on turn, or for the take-back that a bot waits on."""
        if not self.options.turn_seconds or self.turn is None or self.bot_on_turn:
            return None
        return self.turn_began_at + self.options.turn_seconds

    @property
    def runs_unwatched(self) -> bool:
        """Whether bots move with nobody there. Three timeouts each are an end to that."""
        people = (seat for seat in self.seating.seats if seat.key and not seat.stand_in)
        return bool(self.options.turn_seconds) and any(people)

    @property
    def due_at(self) -> float | None:
        """When a backend must open the room, though nobody asks for it."""
        if not self.options.turn_seconds:
            return None
        return self.changed_at if self.bot_on_turn and self.runs_unwatched else self.deadline

    def stands_as(self, earlier: "Room") -> bool:
        """Whether a move that was chosen in that version is still the one to be made."""
        is_same = self.play is earlier.play and self.seating is earlier.seating
        return self.version == earlier.version or (is_same and self.status == earlier.status)

    def is_overdue(self, gone: Set[str]) -> bool:
        """Whether a stand-in may be called, since the person on turn has one of these devices."""
        if (turn := self.turn) is None or self.options.turn_seconds:  # A clock has its own remedy.
            return False
        return self.seating.seats[turn].key in gone and not self.seating.seats[turn].stand_in

    def open_seat(self) -> int | None:
        """Return the first seat that anyone may take."""
        free = (number for number, seat in enumerate(self.seating.seats) if seat.kind == "open")
        return None if self.stopped else next(free, None)

    def check_playing(self) -> None:
        if self.status != "playing":
            raise RefusedError("not_started" if self.status == "waiting" else "game_over")

    def check_not_organised(self) -> None:
        if self.is_organised:
            raise RefusedError("organisers_table")

    def check_allows_hints(self) -> None:
        if not self.allows_hints:
            raise RefusedError("hints_off")

    def check_up_to_date(self, seen: int, seats: Sequence[int]) -> None:
        """Refuse unless the game is still as these seats saw it in that version."""
        if not self.play.last_change_for(seats) <= seen <= self.version:
            raise RefusedError("stale_version")

    def record(self) -> Record:
        players = tuple(
            Player(seat.name, USUAL_LEVEL if seat.resigned and seat.stand_in else seat.level)
            for seat in self.seating.seats
        )
        return Record(players, table_of(self.play).game, self.options.open_hands)
