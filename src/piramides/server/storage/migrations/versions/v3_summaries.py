"""A summary and a size for each room, and the sightings that servers on PostgreSQL share.

An older room gets its summary when it is next listed or changed.
"""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "summaries",
        Column("room", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("bytes", Integer, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.execute(
        "INSERT INTO summaries (room, version, bytes, body) "
        "SELECT room, 0, 1000 + sum(length(body) + 130), '' FROM events GROUP BY room"
    )
    op.create_table(
        "sightings",
        Column("room", String(32), primary_key=True),
        Column("device", String(64), primary_key=True),
        Column("at", Double, nullable=False),
        Column("lasts", Double, nullable=False),
        # They are written every few seconds, and written again if a crash loses them.
        prefixes=["UNLOGGED"] if op.get_bind().dialect.name == "postgresql" else [],
    )
