"""What the players must be told about an event, besides the moves that they can see."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from piramides.rooms import events
from piramides.rooms.events import Event
from piramides.rooms.models import News, NewsKind
from piramides.rooms.play import Play, TablePlay, Turns, table_of
from piramides.rooms.room import Room

_NEWS_KEPT = 8
_NEVER_CROWDED_OUT: tuple[NewsKind, ...] = ("reclaimed", "new_host")
"""These can put a hand in new sight, so the latest of each seat is kept whatever follows it."""


def news_after(room: Room, event: Event, play: Play) -> tuple[News, ...]:
    """Return a room's news once it has had this event, which leads to that play."""
    if isinstance(event, events.NamesErased):
        return tuple(one for one in room.news if one.kind not in ("renamed", "declined"))
    fresh = [*_of_the_room(room, event)]
    if isinstance(room.play, TablePlay):
        fresh += _of_a_take_back(room, event, is_still_asked=table_of(play).take_back is not None)
    if not fresh:
        return room.news
    news = [*room.news, *fresh]
    latest = {(one.kind, one.seat): one for one in news if one.kind in _NEVER_CROWDED_OUT}
    return (*(one for one in news[:-_NEWS_KEPT] if one in latest.values()), *news[-_NEWS_KEPT:])


def _of_the_room(room: Room, event: Event) -> Iterator[News]:
    news, seating = partial(News, version=room.version + 1), room.seating
    match event:
        case events.Seated() if seating.is_full:
            yield news(kind="given_to_a_bot", seat=event.seat)
        case events.Seated() if seating.seats[event.seat].invited and not event.by_host:
            yield news(kind="declined", seat=event.seat, name=seating.seats[event.seat].name)
        case events.Renamed() if room.is_organised:
            pass  # It would repeat a name that the organiser has just had to change.
        case events.Renamed() if event.name != seating.seats[event.seat].name:
            yield news(kind="renamed", seat=event.seat, name=seating.seats[event.seat].name)
        case events.StandIn() if event.playing:
            for seat in event.seats:
                yield news(kind="left" if event.has_left else "stood_in", seat=seat)
        case events.StandIn():
            for seat in event.seats:
                count = _latest_stand_in_turns(table_of(room.play).turns, seat)
                yield news(kind="returned", seat=seat, count=count)
        case events.Resigned():
            yield news(kind="timed_out" if event.timed_out else "resigned", seat=event.seat)
        case events.TimeGivenBack():
            turns = table_of(room.play).turns
            yield news(kind="time_given_back", seat=turns.seat_at(turns.count))
        case events.TransferOffered(by_host=True):
            yield news(kind="reissued", seat=event.seat)
        case events.Transferred() if event.key in seating.departures:
            yield news(kind="returned", seat=event.seat)
        case events.Transferred():
            yield news(kind="reclaimed" if event.by_host else "moved_device", seat=event.seat)
        case events.HostChosen() if event.key != seating.host:
            yield news(kind="new_host", seat=seating.seats_of(event.key)[0])
        case events.Rematched(seat=int(seat)):
            yield news(kind="rematch_offered", seat=seat)
        case events.Stopped(withdrawn_by=int(seat)):
            yield news(kind="win_withdrawn", seat=seat)


def _of_a_take_back(room: Room, event: Event, is_still_asked: bool) -> Iterator[News]:
    news, play = partial(News, version=room.version + 1), table_of(room.play)
    if isinstance(event, events.TookBack):
        seats = play.turns.seats_since(event.turns)
        yield news(kind="took_back", seat=seats[0], seats=seats)
    elif not (asked := play.take_back) or is_still_asked or isinstance(event, events.Stopped):
        return
    elif isinstance(event, events.TakeBackRefused) and event.seat is not None:
        is_own = room.seating.seats[event.seat].key == room.seating.seats[asked.seat].key
        yield news(kind="take_back_withdrawn" if is_own else "take_back_refused", seat=event.seat)
    else:
        yield news(kind="take_back_lapsed", seat=asked.seat)


def _latest_stand_in_turns(turns: Turns, seat: int) -> int:
    """Count the turns that a bot has played for this seat since its owner last moved."""
    own = (turn for turn in reversed(range(turns.count)) if turns.seat_at(turn) == seat)
    return len(list(takewhile(turns.was_by_a_stand_in, own)))
