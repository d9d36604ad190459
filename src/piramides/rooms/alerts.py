"""What a device that is away should be told of a room. Its source, the row, has no card."""

from typing import Literal, NamedTuple, get_args

from piramides.locales import Words
from piramides.rooms.names import shown_seats
from piramides.rooms.summary import SummaryRow

Kind = Literal["turn", "short", "end"]

_SHARE_OF_A_TURN_THAT_IS_SHORT = 0.2


class Alert(NamedTuple):
    kind: Kind
    number: int
    """A later alert of the same room has a higher one."""
    since: float
    """When it became true."""
    next_at: float | None = None
    """When another will follow, if the room does not change."""


def alert_for(row: SummaryRow, key: str, now: float) -> Alert | None:
    def alert(kind: Kind, since: float, next_at: float | None = None) -> Alert:
        kinds = get_args(Kind)
        return Alert(kind, row.table_version * len(kinds) + kinds.index(kind), since, next_at)

    if row.ending and any(seat.holder == key for seat in row.seats):
        return alert("end", row.ending.at)
    if row.turn is None or not row.deadline or not row.turn_seconds:
        return None
    if (seat := row.seats[row.turn]).key != key or seat.stand_in:
        return None
    short_at = row.deadline - row.turn_seconds * _SHARE_OF_A_TURN_THAT_IS_SHORT
    if now >= short_at:
        return alert("short", short_at)
    return alert("turn", row.deadline - row.turn_seconds, short_at)


def in_words(alert: Alert, row: SummaryRow, key: str, words: Words) -> dict[str, str]:
    shown = zip(row.seats, shown_seats(row.seats), strict=True)
    others = [getattr(one.shown, words.language) for seat, one in shown if seat.key != key]
    body = words("push.with", names=", ".join(others)) if others else "Pirámides"
    return {"kind": alert.kind, "title": words(f"push.{alert.kind}"), "body": body}
