"""What a device may do to a room. Each command returns the event to store, or raises a refusal.

A command returns None when it has nothing left to do, as when it is a retry.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from piramides import bots
from piramides.art.avatar import AVATARS
from piramides.bots.levels import CHILDRENS_LEVEL, USUAL_LEVEL
from piramides.formats import clean_name
from piramides.formats.schema import CardJson, RulesJson, StrictModel, in_field
from piramides.locales import printable
from piramides.rooms import events, tokens
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Event, Options, Seat, SeatKind
from piramides.rooms.play import Play, begin
from piramides.rooms.room import Room
from piramides.rules import Deck, Game, Rules, SetupError


class NewSeat(StrictModel):
    """A seat as the host asks for it."""

    kind: SeatKind
    name: str = ""
    level: str = USUAL_LEVEL
    picture: str = ""


def first_seats(wanted: Sequence[NewSeat], host: str) -> list[Seat]:
    """Check the seats of a new room, and give every `human` one to the host's device."""
    seats = []
    for number, seat in enumerate(wanted):
        with in_field(f"seats[{number}]"):
            if seat.kind == "bot":
                seats.append(bot_seat(seat.level, seat.name))
            elif seat.kind == "human":
                seats.append(person_seat(host, seat.name, seat.picture))
            else:
                seats.append(Seat())
    return seats


def create(
    seats: Sequence[Seat], host: str, options: Options, rules: Rules, deck: Deck, rng: random.Random
) -> events.Created:
    """Shuffle the deck, and pick who starts."""
    game = Game.new(len(seats), deck=deck, rules=rules)  # Refuses a bad table or too small a deck.
    if any(seat.level for seat in seats):
        check_takes_bots(begin(game, options))
    cards = [
        replace(card, name_es=printable(card.name_es), name_en=printable(card.name_en))
        for card in deck
    ]
    is_waiting = any(seat.kind == "open" or seat.invited for seat in seats)
    return events.Created(
        seats=tuple(seats),
        host=host,
        salt=tokens.new_token(rng),
        code=tokens.new_code(rng) if is_waiting else None,
        options=options,
        rules=RulesJson.of(rules),
        deck=[CardJson.of(card) for card in cards],
        order=[card.id for card in rng.sample(deck, len(deck))],
        first=rng.randrange(len(seats)),
    )


def bot_seat(level: str, name: str = "") -> Seat:
    if level not in bots.LEVELS:
        raise SetupError("unknown_level", level=level, levels=bots.LEVELS)
    return Seat(name=clean_name(name), level=level)


def person_seat(key: str, name: str, picture: str) -> Seat:
    if picture and picture not in AVATARS:
        raise SetupError("field_choice", field="picture", choices=AVATARS)
    return Seat(name=clean_name(name), picture=picture, key=key)


def join(room: Room, key: str, name: str, picture: str = "") -> Event | None:
    if key in room.keys:
        return None
    if (seat := room.open_seat()) is None:
        raise RefusedError("room_full")
    return events.Seated(seat=seat, taker=person_seat(key, name, picture))


def rename(room: Room, key: str, seat: int, name: str, picture: str) -> Event | None:
    check_seat(room, key, seat)
    old, new = room.seats[seat], person_seat(key, name, picture)
    if (old.name, old.picture) == (new.name, new.picture):
        return None
    return events.Renamed(seat=seat, name=new.name, picture=new.picture)


def seat_bot(room: Room, key: str, seat: int, level: str) -> Event:
    """Give a bot a seat that nobody has taken."""
    check_host(room, key)
    check_takes_bots(room.play)
    old = _seat_at(room, seat)
    if room.stopped or not (old.kind == "open" or old.invited):
        raise RefusedError("seat_not_open")
    return events.Seated(seat=seat, taker=bot_seat(level), by_host=True)


def remove_player(room: Room, key: str, seat: int, version: int) -> Event:
    """Take a seat from its holder. Before the game it opens, and during it a bot plays on."""
    check_host(room, key)
    if version != room.version:  # Someone else may have sat down there since.
        raise RefusedError("stale_version")
    old = _seat_at(room, seat)
    if room.status == "waiting":
        return events.Seated(seat=seat, taker=Seat(), by_host=True)
    if room.status != "playing":
        raise RefusedError("game_over")
    if old.kind == "bot":
        raise RefusedError("seat_is_a_bot")
    check_takes_bots(room.play)
    level = CHILDRENS_LEVEL if room.options.simple else USUAL_LEVEL
    taker = Seat(name=old.name, picture=old.picture, level=level, stand_in=True)
    return events.Seated(seat=seat, taker=taker, by_host=True)


def move(room: Room, key: str, version: int, text: str) -> Event:
    seats = room.seats_of(key)
    if room.play.is_stale(version, room.version, seats):
        raise RefusedError("stale_version")
    if room.status == "waiting":
        raise RefusedError("not_started")
    if room.stopped or room.rematch:
        raise RefusedError("game_over")
    return room.play.checked(seats, text)


def leave(room: Room, key: str) -> Event | None:
    """Before the game, open one of the device's seats. During it, have a bot stand in."""
    seats = room.seats_of(key)
    if seats and room.status == "waiting":
        return events.Seated(seat=seats[0], taker=Seat())
    check_takes_bots(room.play)
    seats = [seat for seat in seats if not room.seats[seat].has_left]
    return events.StandIn(seats=tuple(seats), playing=True, has_left=True) if seats else None


def stand_in(room: Room, key: str, is_overdue: bool) -> Event:
    check_takes_bots(room.play)
    if not is_overdue or room.seats[room.game.turn].key == key:
        raise RefusedError("not_overdue")
    return events.StandIn(seats=(room.game.turn,), playing=True)


def come_back(room: Room, key: str, even_if_left: bool) -> Event | None:
    """Take the device's seats back from the bot that stands in."""
    held = ((number, room.seats[number]) for number in room.seats_of(key))
    seats = [n for n, seat in held if seat.stand_in and (even_if_left or not seat.has_left)]
    return events.StandIn(seats=tuple(seats), playing=False) if seats else None


def offer_transfer(room: Room, key: str, seat: int, secret: str) -> Event:
    check_seat(room, key, seat)
    return events.TransferOffered(seat=seat, secret_key=tokens.key_of(secret))


def reissue(room: Room, key: str, seat: int, secret: str) -> Event:
    """Offer someone else's seat, for a player who has lost the device that held it."""
    check_host(room, key)
    old = _seat_at(room, seat)
    if room.status != "playing":
        raise RefusedError("not_started" if room.status == "waiting" else "game_over")
    if old.kind == "bot" and not old.stand_in:
        raise RefusedError("seat_is_a_bot")
    return events.TransferOffered(seat=seat, secret_key=tokens.key_of(secret), by_host=True)


def accept_transfer(room: Room, key: str, secret: str, offered_after: float) -> Event | None:
    """Claim the seat that this secret offers, if the offer is recent enough."""
    if key in room.keys:
        return None
    for offer in room.transfer_offers:
        if offer.secret_key == tokens.key_of(secret) and offer.at > offered_after:
            return events.Transferred(seat=offer.seat, key=key, by_host=offer.by_host)
    raise RefusedError("link_used")


def follow_transfer(room: Room, seat: int, old: str | None, new: str) -> Event | None:
    """Move a rematch's seat to the device that has just claimed it in the game before."""
    is_same_player = old not in (None, new) and room.seats[seat].key == old
    return events.Transferred(seat=seat, key=new) if is_same_player else None


def stop(room: Room, key: str) -> Event | None:
    check_host(room, key)
    return events.Stopped() if room.status in ("waiting", "playing") else None


def offer_rematch(room: Room, key: str, rng: random.Random) -> events.Created:
    """Deal a new game, hosted by this device. Each other person's seat waits for them to accept."""
    if not room.has_ended:
        raise RefusedError("not_over")
    seats = [
        Seat(name="" if seat.stand_in else seat.name, level=seat.level)
        if seat.level
        else Seat(name=seat.name, picture=seat.picture, key=seat.key, invited=seat.key != key)
        for seat in room.seats
    ]
    created = create(seats, key, room.options, room.play.game.rules, room.play.game.deck, rng)
    return created.model_copy(update={"rematch_of": room.id})


def accept_rematch(room: Room, key: str) -> Event | None:
    seats = tuple(seat for seat in room.seats_of(key) if room.seats[seat].invited)
    return events.RematchAccepted(seats=seats) if seats and not room.stopped else None


def _seat_at(room: Room, number: int) -> Seat:
    if number not in range(len(room.seats)):
        raise RefusedError("seat_not_open")
    return room.seats[number]


def check_known(room: Room, key: str | None) -> str:
    """Return the key, if it is that of a player or of the host."""
    if key is None or not room.knows(key):
        raise RefusedError("bad_token")
    return key


def check_host(room: Room, key: str) -> None:
    if key != room.host:
        raise RefusedError("not_host")


def check_takes_bots(play: Play) -> None:
    play.full_game()


def check_seat(room: Room, key: str | None, seat: int) -> None:
    if seat not in room.seats_of(key):
        raise RefusedError("not_your_seat")


def check_turn(room: Room, key: str) -> None:
    if room.status == "waiting":
        raise RefusedError("not_started")
    if room.status != "playing":
        raise RefusedError("game_over")
    if room.seats[room.game.turn].key != key:
        raise RefusedError("not_your_turn")
