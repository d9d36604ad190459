"""A room at one version. Like a game, it is a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from piramides.formats import Player, Record
from piramides.formats.schema import CardJson, deck_from_json
from piramides.rooms import events, models, scene
from piramides.rooms.events import Event, Options, Seat
from piramides.rules import STANDARD_DECK, Game

STAND_IN_LEVEL = "normal"

_STANDARD_CARDS = [CardJson.of(card) for card in STANDARD_DECK]


@dataclass(frozen=True, slots=True, repr=False)
class Room:
    id: str
    version: int
    seats: tuple[Seat, ...]
    host: str
    salt: str
    code: str | None
    options: Options
    game: Game
    """Dealt when the room is made, and shown to nobody until every seat is taken."""

    turn_began: float
    keys_ever: frozenset[str]
    """Every device that has held a seat."""

    log: tuple[models.Turn, ...] = ()
    """The turns not taken back, as all saw them. Each is described once, when it is played."""

    stopped: bool = False
    take_back: events.TakeBackAsked | None = None
    transfer_offers: tuple[events.TransferOffered, ...] = ()
    rematch: str | None = None

    @classmethod
    def from_events(cls, room_id: str, history: Sequence[Event]) -> "Room":
        """Rebuild a room from everything that has happened to it."""
        created, *later = history
        assert isinstance(created, events.Created)
        game = Game.new(
            len(created.seats),
            order=created.order,
            deck=None if created.deck == _STANDARD_CARDS else deck_from_json(created.deck),
            rules=created.rules.rules(),
            first=created.first,
        )
        room = cls(
            id=room_id,
            version=1,
            seats=created.seats,
            host=created.host,
            salt=created.salt,
            code=created.code,
            options=created.options,
            game=game,
            turn_began=created.at,
            keys_ever=frozenset(seat.key for seat in created.seats if seat.key),
        )
        # Only the moves that still stand are played, or each take-back would replay the game.
        moves: list[str] = []
        for event in later:
            if isinstance(event, events.Moved):
                moves.append(event.move)
            elif isinstance(event, events.TookBack):
                del moves[event.turns :]
            else:
                room = room.after(event)
                continue
            room = room._at_new_turn(event.at, game, log=())
        game = reduce(Game.play, moves, game)
        log = (scene.turn(number, turn) for number, turn in enumerate(game.history, 1))
        return replace(room, game=game, log=tuple(log))

    @property
    def is_full(self) -> bool:
        return all(seat.key or seat.level for seat in self.seats)

    @property
    def status(self) -> models.Status:
        if self.stopped:
            return "closed"
        if not self.is_full:
            return "waiting"
        return "over" if self.game.outcome else "playing"

    @property
    def has_ended(self) -> bool:
        """Whether a game was played here and never will be again, so it has no secrets left."""
        return self.is_full and self.status != "playing"

    @property
    def is_on_one_device(self) -> bool:
        return len(self.keys_ever) <= 1

    @property
    def allows_hints(self) -> bool:
        """Whether hints were switched on, or only one person is playing."""
        return self.options.hints or sum(seat.kind != "bot" for seat in self.seats) < 2

    @property
    def keys(self) -> set[str]:
        """The devices that hold a seat."""
        return {seat.key for seat in self.seats if seat.key}

    @property
    def bot_on_turn(self) -> str | None:
        """The level of the bot that is to move. Bots wait while people decide on a take-back."""
        if self.status != "playing" or self.take_back:
            return None
        seat = self.seats[self.game.turn]
        return STAND_IN_LEVEL if seat.stand_in else seat.level

    def seats_of(self, key: str | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if key and seat.key == key]

    def knows(self, key: str) -> bool:
        """Whether this device holds a seat or is the host."""
        return key == self.host or key in self.keys

    def record(self) -> Record:
        return Record(tuple(Player(seat.name, seat.level) for seat in self.seats), self.game)

    def after(self, event: Event) -> "Room":
        """Return the room's next version."""
        match event:
            case events.Moved():
                game = self.game.play(event.move)
                turn = scene.turn(len(game.history), game.history[-1])
                return self._at_new_turn(event.at, game, (*self.log, turn))
            case events.TookBack():
                game = self.game.rewound(event.turns)
                return self._at_new_turn(event.at, game, self.log[: event.turns])
            case events.Seated():
                room = replace(self._with_seat(event.seat, event.taker), turn_began=event.at)
                room = replace(room, code=None) if room.is_full else room
            case events.StandIn():
                room = replace(self, take_back=None)
                for number in event.seats:
                    seat = self.seats[number].model_copy(update={"stand_in": event.playing})
                    room = room._with_seat(number, seat)
            case events.TakeBackAsked():
                room = replace(self, take_back=event)
            case events.TakeBackRefused():
                room = replace(self, take_back=None)
            case events.TransferOffered():
                others = (offer for offer in self.transfer_offers if offer.seat != event.seat)
                room = replace(self, transfer_offers=(*others, event))
            case events.Transferred():
                room = self._transferred(event)
            case events.Stopped():
                room = replace(self, stopped=True, code=None, take_back=None)
            case events.Rematched():
                room = replace(self, rematch=event.room)
            case events.Created():
                raise ValueError("a room is created only once")
        return replace(room, version=self.version + 1)

    def _at_new_turn(self, now: float, game: Game, log: tuple[models.Turn, ...]) -> "Room":
        return replace(
            self, version=self.version + 1, game=game, log=log, turn_began=now, take_back=None
        )

    def _with_seat(self, number: int, seat: Seat) -> "Room":
        """Replace a seat. If its device changes, any link that offered it stops working."""
        same_holder = seat.key == self.seats[number].key
        return replace(
            self,
            seats=(*self.seats[:number], seat, *self.seats[number + 1 :]),
            keys_ever=self.keys_ever | {seat.key} if seat.key else self.keys_ever,
            transfer_offers=tuple(
                offer for offer in self.transfer_offers if same_holder or offer.seat != number
            ),
        )

    def _transferred(self, event: events.Transferred) -> "Room":
        """Move a seat to another device. The host's powers go along with the host's last seat."""
        old = self.seats[event.seat]
        room = self._with_seat(event.seat, Seat(name=old.name, key=event.key))
        host_moved = old.key == self.host and self.host not in room.keys
        return replace(room, host=event.key if host_moved else self.host, take_back=None)
