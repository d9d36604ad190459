"""Mark that rooms may hold events which the first release cannot read, so that it refuses them."""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    """Change nothing: the tables stay as they are, and every older event still reads."""
