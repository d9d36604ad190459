"""A summary of each room. An older room gets its own when it is next listed or changed."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "summaries",
        Column("room", String(32), primary_key=True),
        Column("body", Text, nullable=False),
    )
