"""The person or bot in a seat, and how their name is stored and shown."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from piramides.locales import Words, printable
from piramides.rules import SetupError

MAX_NAME_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or a bot if it has a `level`. One with no name is shown with a default name."""

    name: str = ""
    level: str | None = None
    playouts: int | None = None
    seconds: float | None = None

    @property
    def is_bot(self) -> bool:
        return self.level is not None


def clean_name(text: str) -> str:
    """Normalise a name to one line with no stray spaces. Refuse it if too long or unprintable."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError("name_too_long", limit=MAX_NAME_LENGTH)
    if printable(name) != name:
        raise SetupError("name_not_text", text=name)
    return name


def display_names(players: Sequence[Player], words: Words) -> list[str]:
    """Return a name for each seat, numbered where two would otherwise be the same."""
    names = [
        printable(player.name) or words("name.bot" if player.is_bot else "name.person")
        for player in players
    ]
    return [
        f"{name} {names[: seat + 1].count(name)}" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]
