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
    Column("version", Integer, nullable=False),
    Column("bytes", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

sightings = Table(
    "sightings",
    metadata,
    Column("room", String(32), primary_key=True),
    Column("device", String(64), primary_key=True),
    Column("at", Double, nullable=False),
    Column("lasts", Double, nullable=False),
)

alarms = Table(
    "alarms",
    metadata,
    Column("room", String(32), primary_key=True),
    Column("due_at", Double, nullable=False, index=True),
)

pushes = Table(
    "pushes",
    metadata,
    Column("room", String(32), primary_key=True),
    Column("device", String(64), primary_key=True),
    Column("subscription", Text, nullable=False),
    Column("language", String(8), nullable=False),
    Column("told", Integer, nullable=False),
    Column("due_at", Double, index=True),
)

facts = Table(
    "facts",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)


def event_rows(connection: Connection, room_id: str, first: int = 1) -> list[tuple[int, str]]:
    """Return the version and the JSON of each of a room's events, in order from the first asked."""
    query = select(events.c.version, events.c.body).where(
        events.c.room == room_id, events.c.version >= first
    )
    return [(version, body) for version, body in connection.execute(query.order_by("version"))]
