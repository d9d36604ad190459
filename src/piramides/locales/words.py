"""Turning a message's key and parameters into a sentence."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from piramides.locales.language import Language
from piramides.rules import Card, Colour, GameError, Piece

_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_LONGEST_QUOTE = 60
_LONGEST_PARAMETER = 1000
_MOST_LISTED = 40
_DIRECTION_OVERRIDES = {*map(chr, range(0x202A, 0x202F)), *map(chr, range(0x2066, 0x206A))}


@cache
def catalogue(language: Language) -> Mapping[str, str]:
    """Load a language's message templates, by key."""
    text = files("piramides.locales").joinpath(f"{language}.json").read_text(encoding="utf-8")
    messages: dict[str, str] = json.loads(text)
    return messages


def printable(text: str) -> str:
    """Replace the characters in users' text that could control a terminal or reverse a line."""
    return "".join(
        "\N{REPLACEMENT CHARACTER}"
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or letter in _DIRECTION_OVERRIDES
        else letter
        for letter in text
    )


@dataclass(frozen=True, slots=True)
class Words:
    """Formats messages in one language: call it with a message's key and parameters.

    A `count` picks between the keys `….one` and `….other`. `{Piece}` is `{piece}` with a capital.
    A list is joined with "and", or as its placeholder says: `{moves:or}`, `{faults:lines}`.
    Long texts and lists are cut short, so that no input can make a message huge.

    >>> Words("es")("error.too_large", piece=Piece.R3, onto=Piece.G1)
    'La roja grande no cabe sobre la verde pequeña: ponla sobre una igual o más grande.'
    """

    language: Language = "en"
    notation: bool = False
    """Whether a pyramid's name is followed by its notation, for people who type moves."""

    def __call__(self, key: str, /, **params: object) -> str:
        messages = catalogue(self.language)
        if key not in messages:
            key += ".one" if params.get("count") == 1 else ".other"

        def fill(placeholder: re.Match[str]) -> str:
            name, style = placeholder.groups()
            text = self._text(params[name.lower()], style)
            return text[:1].upper() + text[1:] if name[0].isupper() else text

        return _PLACEHOLDER.sub(fill, messages[key])

    def error(self, error: GameError) -> str:
        return self(f"error.{error.code}", **error.params)

    def _text(self, value: object, style: str | None = None) -> str:
        """Format one parameter of a message, according to its type and the placeholder's style."""
        match value:
            case Piece():
                return self(f"piece.{value}") + (f" ({value})" if self.notation else "")
            case Colour():
                return self(f"colour.{value}")
            case Card():
                return printable(value.name(self.language))
            case GameError():
                return self.error(value)
            case bool():
                return str(value).lower()
            case list() | tuple():
                items = [self._text(item) for item in value[:_MOST_LISTED]]
                if more := len(value) - len(items):
                    items.append(self("list.more", count=more))
                return self._joined(items, style or "and")
        text, longest = str(value), _LONGEST_QUOTE if style == "quote" else _LONGEST_PARAMETER
        return printable(text[:longest]) + "…" * (len(text) > longest)

    def _joined(self, items: list[str], style: str) -> str:
        if style == "lines":
            return "".join(f"\n  {item}" for item in items)
        if len(items) < 2:
            return "".join(items)
        conjunction = self(f"list.{style}")
        # Spanish "y" turns into "e" before an i sound, and "o" into "u" before an o sound.
        if conjunction == "y" and re.match(r"h?[ií](?![aeo])", items[-1].lower()):
            conjunction = "e"
        elif conjunction == "o" and re.match(r"h?[oó]", items[-1].lower()):
            conjunction = "u"
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
