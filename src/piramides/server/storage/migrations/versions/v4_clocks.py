"""When each room with a clock is due, who has asked for pushes, and the server's own facts."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "alarms",
        Column("room", String(32), primary_key=True),
        Column("due_at", Double, nullable=False, index=True),
    )
    op.create_table(
        "pushes",
        Column("room", String(32), primary_key=True),
        Column("device", String(64), primary_key=True),
        Column("subscription", Text, nullable=False),
        Column("language", String(8), nullable=False),
        Column("told", Integer, nullable=False),
        Column("due_at", Double, index=True),
    )
    op.create_table(
        "facts",
        Column("name", String(32), primary_key=True),
        Column("value", Text, nullable=False),
    )
