"""Events and short codes."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        Column("room", String(32), primary_key=True),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "codes",
        Column("code", String(16), primary_key=True),
        Column("room", String(32), nullable=False, unique=True),
    )
