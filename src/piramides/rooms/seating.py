"""Who sits where, on which device, and who is the host. It knows nothing of what is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from piramides import bots
from piramides.art.avatar import AVATARS
from piramides.formats import clean_name
from piramides.rooms import events
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event, Seat
from piramides.rooms.models import Departure
from piramides.rules import SetupError

_OFFERS_KEPT = 20


def bot_seat(level: str, name: str = "") -> Seat:
    if level not in bots.LEVELS:
        raise SetupError("unknown_level", level=level, levels=bots.LEVELS)
    return Seat(name=clean_name(name), level=level)


def person_seat(key: str, name: str, picture: str) -> Seat:
    if picture and picture not in AVATARS:
        raise SetupError("field_choice", field="picture", choices=AVATARS)
    return Seat(name=clean_name(name), picture=picture, key=key)


@dataclass(frozen=True, repr=False)
class Seating:
    seats: tuple[Seat, ...]
    host: str
    """The key of the device that may repair seats, and stop or delete the room."""
    departures: Mapping[str, Departure] = field(default_factory=dict)
    """Why each device that once held a seat holds none now."""
    predecessors: Mapping[str, str] = field(default_factory=dict)
    """For each device that claimed a seat, the one that held it before."""
    transfer_offers: tuple[events.TransferOffered, ...] = ()
    host_votes: Mapping[str, int] = field(default_factory=dict)
    """By device, the seat that it wants as the new host."""

    # Seats seldom change, and each move asks these many times.
    @cached_property
    def is_full(self) -> bool:
        return all(seat.kind != "open" and not seat.invited for seat in self.seats)

    @cached_property
    def keys(self) -> frozenset[str]:
        """The devices that hold a seat."""
        return frozenset(seat.holder for seat in self.seats if seat.holder)

    @cached_property
    def last_standing(self) -> int | None:
        """The only seat that has not resigned, once all the others have."""
        standing = [number for number, seat in enumerate(self.seats) if not seat.resigned]
        return standing[0] if len(standing) == 1 else None

    @property
    def is_on_one_device(self) -> bool:
        return len(self.keys) <= 1

    @cached_property
    def needs_nobody_back(self) -> bool:
        """Whether no bot stands in, and no vote for a host is open."""
        return not self.host_votes and not any(seat.stand_in and seat.holder for seat in self.seats)

    def seats_of(self, key: str | None) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if key and seat.holder == key]

    def places_of(self, key: str | None) -> list[int]:
        """Return a device's seats, with those that it has resigned to a bot."""
        return [number for number, seat in enumerate(self.seats) if key and seat.key == key]

    def seat_at(self, number: int) -> Seat:
        """Return the seat with a number that a device has given, or refuse."""
        if number not in range(len(self.seats)):
            raise RefusedError("seat_not_open")
        return self.seats[number]

    def knows(self, key: str) -> bool:
        """Whether this device holds a seat, has resigned one or is the host."""
        return key == self.host or key in self.keys or bool(self.places_of(key))

    def check_known(self, key: str | None) -> str:
        """Return the key, if it is that of a player or of the host."""
        if key is None or not self.knows(key):
            raise RefusedError("bad_token")
        return key

    def check_host(self, key: str) -> None:
        if key != self.host:
            raise RefusedError("not_host")

    def check_holds(self, key: str, seat: int) -> None:
        if seat not in self.places_of(key):
            raise RefusedError("not_your_seat")

    def after(self, event: Event) -> "Seating":
        """Apply an event. Most are not about seats, and change nothing."""
        match event:
            case events.Seated():
                why: Departure = "seat_removed" if event.by_host else "seat_left"
                return self._with_holder(event.seat, event.taker, why)
            case events.RematchAccepted():
                return self._with_changes(event.seats, invited=False)
            case events.Renamed():
                return self._with_changes([event.seat], name=event.name, picture=event.picture)
            case events.NamesErased():
                return self._with_changes(event.seats, name="")
            case events.StandIn():
                changes = {"stand_in": event.playing, "has_left": event.has_left}
                return self._with_changes(event.seats, **changes)
            case events.Resigned():
                return self._resigned(event.seat)
            case events.TransferOffered():
                return replace(self, transfer_offers=(*self.transfer_offers, event)[-_OFFERS_KEPT:])
            case events.Transferred():
                return self._transferred(event)
            case events.HostVoted():
                return replace(self, host_votes={**self.host_votes, event.key: event.seat})
            case events.HostChosen():
                return self._with_host(event.key)
        return self

    def _resigned(self, number: int) -> "Seating":
        goes_on = sum(not seat.resigned for seat in self.seats) > 2
        offers = tuple(offer for offer in self.transfer_offers if offer.seat != number)
        seating = self._with_changes([number], resigned=True, stand_in=goes_on)
        return replace(seating, transfer_offers=offers)

    def _with_host(self, key: str) -> "Seating":
        """End a vote. A host who is replaced can no longer give away seats, even by an old link."""
        offers = (one for one in self.transfer_offers if key == self.host or not one.by_host)
        return replace(self, host=key, host_votes={}, transfer_offers=tuple(offers))

    def _with_changes(self, numbers: Sequence[int], **changes: object) -> "Seating":
        seats = (
            seat.model_copy(update=changes) if number in numbers else seat
            for number, seat in enumerate(self.seats)
        )
        return replace(self, seats=tuple(seats))

    def _with_holder(self, number: int, seat: Seat, why: Departure) -> "Seating":
        """Give a seat to someone else. Any link that offered it stops working, and votes lapse."""
        old_key = self.seats[number].key
        return replace(
            self,
            seats=(*self.seats[:number], seat, *self.seats[number + 1 :]),
            departures={**self.departures, old_key: why} if old_key else self.departures,
            transfer_offers=tuple(offer for offer in self.transfer_offers if offer.seat != number),
            host_votes={},
        )

    def _transferred(self, event: events.Transferred) -> "Seating":
        """Move a seat to another device. The host's powers go along with the host's last seat."""
        old = self.seats[event.seat]
        kept = old.model_dump(include={"name", "picture", "invited", "resigned"})
        seat = Seat(key=event.key, player=old.player_at(event.seat), **kept)
        new = self._with_holder(
            event.seat, seat, "seat_reissued" if event.by_host else "seat_moved"
        )
        if old.key:
            new = replace(new, predecessors={**self.predecessors, event.key: old.key})
        has_host_moved = old.key == self.host and self.host not in new.keys
        return replace(new, host=event.key) if has_host_moved else new
