"""The faces that stand for players, and a crown: files in `avatars/`, 100 units square."""

from piramides.art.picture import read_drawing

AVATARS = ("cat", "dog", "rabbit", "bear", "fox", "panda", "pig", "lion")
"""The faces that a person can pick."""

BOT_AVATAR = "bot"
RIVALS = (
    *("beginner", "novice", "easy", "casual", "careful"),
    *("normal", "skilled", "expert", "veteran", "master"),
)
"""The animal of each level is in a file of that level's name."""


def avatar(name: str) -> str:
    """Return a face on its round backdrop as an SVG fragment, without its `<svg>` element."""
    return read_drawing("avatars", name)


def crown() -> str:
    """Return a gold crown as an SVG fragment, with no backdrop."""
    return read_drawing("avatars", "crown")
