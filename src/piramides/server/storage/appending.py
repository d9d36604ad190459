"""The statements that append events, with their rooms' rows, short codes and alarms."""

import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from pydantic_core import to_json

from piramides.rooms.dependencies import AnyEvent, Stream
from piramides.rooms.events import Moved
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow

CHANNEL = "piramides"
"""On which PostgreSQL says which server has changed which room."""

_BYTES_AROUND_AN_EVENT = 130
"""Its other columns, its index entry and the slack in a page, in either database."""
_BYTES_AROUND_A_ROOM = 1000
"""Its summary and its short code."""


class Row(NamedTuple):
    """All that one event writes."""

    room: str
    version: int
    at: float
    body: str
    summary: str
    bytes: int
    new_code: str | None
    ends_code: bool
    has_a_clock: bool
    due_at: float | None

    @classmethod
    def of(cls, stream: Stream, event: AnyEvent) -> Self:
        body, is_new = stored_json(event), stream.version == 1
        room = stream if isinstance(stream, Room) else None
        return cls(
            room=stream.id,
            version=stream.version,
            at=event.at,
            body=body,
            summary=stored_json(SummaryRow.of(room)) if room else "",
            bytes=len(body) + _BYTES_AROUND_AN_EVENT + (_BYTES_AROUND_A_ROOM if is_new else 0),
            new_code=stream.code if is_new else None,
            ends_code=not stream.code and not isinstance(event, Moved),  # A move never ends one.
            has_a_clock=bool(room and room.options.turn_seconds),
            due_at=room.due_at if room else None,
        )


def stored_json(model: AnyEvent | SummaryRow) -> str:
    """It is ASCII, so that a database in any encoding takes any name."""
    return model.model_dump_json(ensure_ascii=True)


_ADD_TO_A_SUMMARY = """
    ON CONFLICT (room) DO UPDATE
    SET version = excluded.version, body = excluded.body, bytes = summaries.bytes + excluded.bytes
"""

_MOVE_AN_ALARM = "ON CONFLICT (room) DO UPDATE SET due_at = excluded.due_at"

# It is one statement, so a server that is cut off in mid-write leaves no lock for others to await.
# Locking the event before keeps a room that is being deleted from growing again.
_IN_POSTGRESQL = f"""
    WITH wanted AS (
        SELECT * FROM json_to_recordset(%(rows)s::json) AS given(
            place int, room text, version int, at float8, body text, summary text, bytes int,
            new_code text, ends_code bool, has_a_clock bool, due_at float8
        )
    ), inserted AS (
        INSERT INTO events (room, version, at, body)
        SELECT room, version, at, body FROM wanted
        WHERE version = 1 OR EXISTS (
            SELECT FROM events WHERE room = wanted.room AND version = wanted.version - 1
            FOR KEY SHARE
        )
        ORDER BY room
        ON CONFLICT DO NOTHING RETURNING room, version, body
    ), stored AS (
        SELECT wanted.* FROM wanted JOIN inserted USING (room, version, body)
    ), summarised AS (
        INSERT INTO summaries (room, version, bytes, body)
        SELECT room, version, bytes, summary FROM stored {_ADD_TO_A_SUMMARY}
    ), begun AS (
        INSERT INTO codes (code, room) SELECT new_code, room FROM stored WHERE new_code IS NOT NULL
    ), ended AS (
        DELETE FROM codes WHERE room IN (SELECT room FROM stored WHERE ends_code)
    ), alarms_set AS (
        INSERT INTO alarms (room, due_at)
        SELECT room, due_at FROM stored WHERE due_at IS NOT NULL {_MOVE_AN_ALARM}
    ), alarms_ended AS (
        DELETE FROM alarms
        WHERE room IN (SELECT room FROM stored WHERE has_a_clock AND due_at IS NULL)
    ), pushes_due AS (
        UPDATE pushes SET due_at = stored.at FROM stored
        WHERE has_a_clock AND pushes.room = stored.room
    )
    SELECT place, pg_notify('{CHANNEL}', %(server)s::text || ' ' || room) FROM stored
"""


def append_in_postgresql(connection: Any, rows: Sequence[Row], server: str) -> list[bool]:
    """Say of each row whether it was stored: it is not if another server was first."""
    given = to_json([{"place": place, **row._asdict()} for place, row in enumerate(rows)])
    found = connection.execute(_IN_POSTGRESQL, {"rows": given.decode(), "server": server})
    stored = {place for place, _ in found}
    return [place in stored for place in range(len(rows))]


def append_in_sqlite(connection: sqlite3.Connection, rows: Sequence[Row]) -> list[bool]:
    """Store every row, or raise. The caller has begun a transaction."""
    connection.executemany(
        "INSERT INTO events (room, version, at, body) VALUES (?, ?, ?, ?)", [r[:4] for r in rows]
    )
    connection.executemany(
        "INSERT INTO summaries (room, version, bytes, body) VALUES (?, ?, ?, ?)"
        + _ADD_TO_A_SUMMARY,
        [(row.room, row.version, row.bytes, row.summary) for row in rows],
    )
    for row in rows:
        if row.new_code:
            connection.execute(
                "INSERT INTO codes (code, room) VALUES (?, ?)", (row.new_code, row.room)
            )
        elif row.ends_code:
            connection.execute("DELETE FROM codes WHERE room = ?", (row.room,))
        if row.has_a_clock:
            _set_alarms_in_sqlite(connection, row)
    return [True] * len(rows)


def _set_alarms_in_sqlite(connection: sqlite3.Connection, row: Row) -> None:
    if row.due_at is None:
        connection.execute("DELETE FROM alarms WHERE room = ?", (row.room,))
    else:
        setting = f"INSERT INTO alarms (room, due_at) VALUES (?, ?) {_MOVE_AN_ALARM}"
        connection.execute(setting, (row.room, row.due_at))
    connection.execute("UPDATE pushes SET due_at = ? WHERE room = ?", (row.at, row.room))
