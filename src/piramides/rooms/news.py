"""What the players must be told about an event, besides the moves that they can see."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from piramides.rooms import events
from piramides.rooms.events import Event
from piramides.rooms.models import News
from piramides.rooms.room import Room


def news_of(room: Room, event: Event, ends_a_request: bool) -> Iterator[News]:
    """Yield the news of an event that is about to be applied to this room."""
    news, asked = partial(News, version=room.version + 1), room.take_back
    match event:
        case events.TookBack():
            seats = room.seats_since(event.turns)
            yield news(kind="took_back", seat=seats[0], seats=seats)
            return
        case events.TakeBackRefused() if asked and event.seat is not None:
            is_own = room.seats[event.seat].key == room.seats[asked.seat].key
            yield news(
                kind="take_back_withdrawn" if is_own else "take_back_refused", seat=event.seat
            )
            return
        case events.Seated() if room.is_full:
            yield news(kind="given_to_a_bot", seat=event.seat)
        case events.Seated() if room.seats[event.seat].invited and not event.by_host:
            yield news(kind="declined", seat=event.seat, name=room.seats[event.seat].name)
        case events.Renamed() if event.name != room.seats[event.seat].name:
            yield news(kind="renamed", seat=event.seat, name=room.seats[event.seat].name)
        case events.StandIn() if event.playing:
            for seat in event.seats:
                yield news(kind="left" if event.has_left else "stood_in", seat=seat)
        case events.StandIn():
            for seat in event.seats:
                yield news(kind="returned", seat=seat, count=_latest_stand_in_turns(room, seat))
        case events.TransferOffered(by_host=True):
            yield news(kind="reissued", seat=event.seat)
        case events.Transferred():
            yield news(kind="reclaimed" if event.by_host else "moved_device", seat=event.seat)
        case events.Rematched() if event.seat is not None:
            yield news(kind="rematch_offered", seat=event.seat)
    if asked and ends_a_request and not isinstance(event, events.Stopped):
        yield news(kind="take_back_lapsed", seat=asked.seat)


def _latest_stand_in_turns(room: Room, seat: int) -> int:
    """Count the turns that a bot has played for this seat since its owner last moved."""
    own = (turn for turn in reversed(range(room.turns)) if room.seat_at(turn) == seat)
    return len(list(takewhile(room.was_played_by_a_stand_in, own)))
