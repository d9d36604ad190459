"""The person or bot in a seat, and how their name is stored and shown."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, filterfalse

from piramides.locales import Words, printable
from piramides.rules import SetupError

MAX_NAME_LENGTH = 40

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols that are drawn as a space, such as the Hangul fillers and blank Braille."""

_IGNORABLE = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
"""What Unicode says to draw as nothing, besides its format characters."""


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


def visible_name(name: str) -> str:
    """Return the name unchanged, or "" if it has only spaces and invisible characters."""
    return name if _as_seen(name) else ""


def clean_name(text: str) -> str:
    """Normalise a name to one line with no stray spaces. Refuse it if too long or unprintable.

    A name with nothing to see becomes "".
    """
    name = unicodedata.normalize("NFC", " ".join(visible_name(text).split()))
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError("name_too_long", limit=MAX_NAME_LENGTH)
    if printable(name) != name:
        raise SetupError("name_not_text", text=name)
    return name


def display_names(players: Sequence[Player], words: Words) -> list[str]:
    """Return a different name for each seat, by numbering those that would look the same.

    >>> display_names([Player("Ana"), Player("Ana"), Player("Ana 2")], Words())
    ['Ana 1', 'Ana 3', 'Ana 2']
    """
    names = [
        printable(visible_name(player.name))
        or words("name.bot" if player.is_bot else "name.person")
        for player in players
    ]
    looks = [_as_seen(name) for name in names]
    taken = set(looks)
    for seat, name in enumerate(names):
        if looks.count(looks[seat]) > 1:
            numbered = (f"{name} {number}" for number in count(1))
            names[seat] = next(one for one in numbered if _as_seen(one) not in taken)
            taken.add(_as_seen(names[seat]))
    return names


def _as_seen(name: str) -> str:
    """Reduce a name to what a reader can tell apart, for comparing it with another."""
    spaced = "".join(" " if letter in _BLANKS else letter for letter in name)
    words = ("".join(filterfalse(_is_invisible, word)) for word in spaced.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_IGNORABLE.match(letter))
