"""The rule for each command: which events it causes, or why it is refused."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import assert_never

from piramides.bots.levels import CHILDRENS_LEVEL, USUAL_LEVEL
from piramides.rooms import commands, events, take_back, tokens
from piramides.rooms.commands import Command
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event, Seat
from piramides.rooms.play import table_of
from piramides.rooms.room import Room
from piramides.rooms.seating import bot_seat, person_seat

_SECONDS_BETWEEN_PHRASES = 5
_PHRASES_BETWEEN_MOVES = 3
_NOT_AT_AN_ORGANISED_TABLE = (
    commands.RenameAPlayer | commands.LeaveTheRoom | commands.OfferASeat | commands.VoteForAHost
)
"""Its roster says who sits there, under which name and on which device."""


@dataclass(frozen=True, slots=True)
class Actor:
    """The device that gives a command, with what depends on the time at which it does."""

    key: str
    gone: Set[str]
    """The devices that have been away for long enough to be replaced."""
    now: float
    links_expired_at: float
    """A link to a seat that was made before this time no longer works."""


def decide(room: Room, who: Actor, command: Command) -> Iterator[Event]:
    """Yield the events to store, or raise a refusal. A retry may need none."""
    key = who.key
    if not isinstance(command, commands.Joining | commands.SeatClaim):
        # A seat can move away while a request waits for its turn.
        room.seating.check_known(key)
    if isinstance(command, _NOT_AT_AN_ORGANISED_TABLE):
        room.check_not_organised()
    match command:
        case commands.Joining():
            return _join(room, key, command)
        case commands.SeatClaim():
            return _claim(room, who, command.secret)
        case commands.Moving():
            return _move(room, key, command)
        case commands.Resigning():
            return _resign(room, key, command.seat)
        case commands.SayAPhrase():
            return _say(room, who, command.phrase)
        case commands.AskTakeBack():
            return take_back.ask(room, key, command.version)
        case commands.AnswerTakeBack():
            return take_back.answer(room, key, command.turns, command.agree)
        case commands.RenameAPlayer():
            return _rename(room, key, command)
        case commands.SeatABot():
            return _seat_a_bot(room, key, command)
        case commands.RemoveAPlayer():
            return _remove(room, key, command)
        case commands.LeaveTheRoom():
            return _leave(room, key)
        case commands.CallAStandIn():
            return _call_a_stand_in(room, who, command.seat)
        case commands.ComeBack():
            return _come_back(room, key, command.even_if_left)
        case commands.OfferASeat():
            return _offer(room, key, command)
        case commands.VoteForAHost():
            return _vote(room, who, command.seat)
        case commands.StopTheGame():
            return _stop(room, key)
        case commands.AcceptARematch():
            return _accept_the_rematch(room, key)
        case _:
            assert_never(command)


def _join(room: Room, key: str, wish: commands.Joining) -> Iterator[Event]:
    if key in room.seating.keys:
        return
    if (seat := room.open_seat()) is None:
        raise RefusedError("room_full")
    yield events.Seated(seat=seat, taker=person_seat(key, wish.name, wish.picture))


def _claim(room: Room, who: Actor, secret: str) -> Iterator[Event]:
    if who.key in room.seating.keys:
        return
    for offer in room.seating.transfer_offers:
        if offer.secret_key == tokens.key_of(secret) and offer.at > who.links_expired_at:
            yield events.Transferred(seat=offer.seat, key=who.key, by_host=offer.by_host)
            return
    raise RefusedError("link_used")


def _move(room: Room, key: str, wish: commands.Moving) -> Iterator[Event]:
    seats = room.seating.seats_of(key)
    room.check_up_to_date(wish.version, seats)
    if room.status == "waiting":
        raise RefusedError("not_started")
    if room.is_cut_short:
        raise RefusedError("game_over")
    yield room.play.checked(seats, wish.move)


def _resign(room: Room, key: str, seat: int | None) -> Iterator[Event]:
    table_of(room.play)
    seats = [one for one in room.seating.places_of(key) if seat in (None, one)]
    if len(seats) != 1:
        raise RefusedError("which_seat" if seats else "not_your_seat")
    if not room.seating.seats[seats[0]].resigned:
        room.check_playing()
        yield events.Resigned(seat=seats[0])


def _say(room: Room, who: Actor, phrase: events.Phrase) -> Iterator[Event]:
    if not (seats := room.seating.places_of(who.key)):
        raise RefusedError("not_your_seat")
    own = [said for said in room.phrases if said.seat == seats[0]]
    if own and 0 <= who.now - own[-1].at < _SECONDS_BETWEEN_PHRASES:
        raise RefusedError("said_just_now")
    if len(own) >= _PHRASES_BETWEEN_MOVES:
        raise RefusedError("said_enough")
    yield events.Said(seat=seats[0], phrase=phrase)


def _rename(room: Room, key: str, wish: commands.RenameAPlayer) -> Iterator[Event]:
    room.seating.check_holds(key, wish.seat)
    old, new = room.seating.seats[wish.seat], person_seat(key, wish.name, wish.picture)
    if (old.name, old.picture) != (new.name, new.picture):
        yield events.Renamed(seat=wish.seat, name=new.name, picture=new.picture)


def _seat_a_bot(room: Room, key: str, wish: commands.SeatABot) -> Iterator[Event]:
    room.seating.check_host(key)
    table_of(room.play)
    old = room.seating.seat_at(wish.seat)
    if room.stopped or not (old.kind == "open" or old.invited):
        raise RefusedError("seat_not_open")
    yield events.Seated(seat=wish.seat, taker=bot_seat(wish.level), by_host=True)


def _remove(room: Room, key: str, wish: commands.RemoveAPlayer) -> Iterator[Event]:
    room.seating.check_host(key)
    if wish.version != room.version:  # Someone else may have sat down there since.
        raise RefusedError("stale_version")
    old, taker = room.seating.seat_at(wish.seat), Seat()
    if room.status != "waiting":
        room.check_playing()
        if old.kind == "bot" or old.resigned:
            raise RefusedError("seat_is_a_bot")
        table_of(room.play)
        level = CHILDRENS_LEVEL if room.options.simple else USUAL_LEVEL
        kept = {"name": old.name, "picture": old.picture, "player": old.player_at(wish.seat)}
        taker = Seat.model_validate(kept | {"level": level, "stand_in": True})
    yield events.Seated(seat=wish.seat, taker=taker, by_host=True)


def _leave(room: Room, key: str) -> Iterator[Event]:
    seats = room.seating.seats_of(key)
    if room.status == "waiting":
        yield from (events.Seated(seat=seat, taker=Seat()) for seat in seats)
    elif room.seating.last_standing is not None:
        return
    elif staying := tuple(seat for seat in seats if not room.seating.seats[seat].has_left):
        table_of(room.play)
        yield events.StandIn(seats=staying, playing=True, has_left=True)


def _call_a_stand_in(room: Room, who: Actor, seat: int) -> Iterator[Event]:
    if seat != table_of(room.play).game.turn or not room.is_overdue(who.gone):
        raise RefusedError("not_overdue")
    yield events.StandIn(seats=(seat,), playing=True)


def _come_back(room: Room, key: str, even_if_left: bool) -> Iterator[Event]:
    seating = room.seating
    held = ((number, seating.seats[number]) for number in seating.seats_of(key))
    if seats := [n for n, seat in held if seat.stand_in and (even_if_left or not seat.has_left)]:
        yield events.StandIn(seats=tuple(seats), playing=False)
    if key == seating.host and seating.host_votes:
        yield events.HostChosen(key=key)


def _offer(room: Room, key: str, wish: commands.OfferASeat) -> Iterator[Event]:
    seating, secret_key = room.seating, tokens.key_of(wish.secret)
    by_host = wish.seat not in seating.seats_of(key)
    if by_host:
        seating.check_host(key)
        old = seating.seat_at(wish.seat)
        room.check_playing()
        if old.resigned or (old.kind == "bot" and not old.stand_in):
            raise RefusedError("seat_is_a_bot")
    if all(offer.secret_key != secret_key for offer in seating.transfer_offers):
        yield events.TransferOffered(seat=wish.seat, secret_key=secret_key, by_host=by_host)


def _vote(room: Room, who: Actor, seat: int) -> Iterator[Event]:
    """A player becomes the host once every player who has not gone names them."""
    seating = room.seating
    if seating.host not in who.gone:
        raise RefusedError("host_is_here")
    voters, chosen = seating.keys - who.gone, seating.seat_at(seat).key
    if chosen is None or chosen not in voters:
        raise RefusedError("cannot_host")
    if all(seating.host_votes.get(voter) == seat for voter in voters - {who.key}):
        yield events.HostChosen(key=chosen)
    elif seating.host_votes.get(who.key) != seat:
        yield events.HostVoted(key=who.key, seat=seat)


def _stop(room: Room, key: str) -> Iterator[Event]:
    room.seating.check_host(key)
    if room.status in ("waiting", "playing"):
        yield events.Stopped()


def _accept_the_rematch(room: Room, key: str) -> Iterator[Event]:
    seating = room.seating
    seats = tuple(seat for seat in seating.seats_of(key) if seating.seats[seat].invited)
    if seats and not room.stopped:
        yield events.RematchAccepted(seats=seats)
