"""The person or bot in a seat, and how their name is stored and shown."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from precis_i18n.unicode import UnicodeData

from piramides.locales import Words, printable
from piramides.rules import SetupError

MAX_NAME_LENGTH = 40

# The standard library lacks the property Default_Ignorable_Code_Point. `regex` has it too, but
# no wheel for the browser.
_UNICODE = UnicodeData()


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
    """Return a different name for each seat, with a default for those who have none.

    >>> display_names([Player("Ana"), Player(), Player()], Words())
    ['Ana', 'Player 1', 'Player 2']
    """
    names = [
        printable(visible_name(player.name))
        or words("name.bot" if player.is_bot else "name.person")
        for player in players
    ]
    return distinct_names(names)


def distinct_names(names: Sequence[str], reserved: Iterable[str] = ()) -> list[str]:
    """Number each name that looks like another, or like a reserved word.

    >>> distinct_names(["Ana", "ana", "Ana 2", "You"], reserved=["you"])
    ['Ana 1', 'ana 3', 'Ana 2', 'You 1']
    """
    taken = Counter(map(_as_seen, [*names, *reserved]))
    distinct = list(names)
    for place, name in enumerate(names):
        if taken[_as_seen(name)] > 1:
            numbered = (f"{name} {number}" for number in count(1))
            distinct[place] = next(one for one in numbered if _as_seen(one) not in taken)
            taken[_as_seen(distinct[place])] = 1
    return distinct


@lru_cache(maxsize=4096)  # Every state of a room asks about the same few names.
def _as_seen(name: str) -> str:
    """Reduce a name for comparing: case, width, spacing and invisible characters do not count."""
    drawn = unicodedata.normalize("NFKC", "".join(map(_as_drawn, name)))
    return " ".join(unicodedata.normalize("NFKC", drawn.casefold()).split())


def _as_drawn(character: str) -> str:
    if _UNICODE.default_ignorable(ord(character)) or unicodedata.category(character) == "Cf":
        return " " if character.isalpha() else ""  # The Hangul fillers take up room.
    # Unicode counts this as a symbol like any other, so no property finds it.
    return " " if character == "\N{BRAILLE PATTERN BLANK}" else character
