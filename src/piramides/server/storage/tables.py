"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import Column, Connection, Double, Integer, MetaData, String, Table, Text, select

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("room", String(32), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
)

codes = Table(
    "codes",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("room", String(32), nullable=False, unique=True),
)

summaries = Table(
    "summaries",
    metadata,
    Column("room", String(32), primary_key=True),
    Column("body", Text, nullable=False),
)


def event_rows(connection: Connection, room_id: str) -> list[tuple[int, str]]:
    """Return the version and the JSON of each of a room's events, in order."""
    query = select(events.c.version, events.c.body).where(events.c.room == room_id)
    return [(version, body) for version, body in connection.execute(query.order_by("version"))]
