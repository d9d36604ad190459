"""A deck as text for a link: a version digit, then compressed JSON in URL-safe Base64."""

import base64
import zlib

from pydantic import Field

from piramides.formats.files import FormatError
from piramides.formats.schema import DeckJson, StrictModel, deck_from_json, has_too_many_values
from piramides.rules.deck import MAX_CARDS

VERSION = "1"
MAX_LENGTH = 8000
"""In characters. Messaging apps cut or refuse much longer links."""

_MAX_UNPACKED_BYTES = 200_000


class NamedDeck(StrictModel):
    name: str
    cards: DeckJson
    photos_left_out: int = Field(0, ge=0, le=MAX_CARDS, exclude_if=lambda count: not count)
    """How many cards had an image of their maker's own, which a link cannot hold."""


def pack(deck: NamedDeck) -> str:
    packed = zlib.compress(deck.model_dump_json().encode(), level=9)
    code = VERSION + base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(code) > MAX_LENGTH:
        raise FormatError("deck_too_large_to_link")
    return code


def unpack(code: bytes) -> NamedDeck:
    """Read and check a link's deck. zlib's checksum reveals a link that was cut or changed."""
    if len(code) > MAX_LENGTH:
        raise FormatError("link_too_large")
    if not code.startswith(VERSION.encode()):
        raise FormatError("link_too_new" if code[:1].isdigit() else "link_damaged")
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(code[1:] + b"=="), _MAX_UNPACKED_BYTES)
    except (ValueError, zlib.error):
        raise FormatError("link_damaged") from None
    if len(text) == _MAX_UNPACKED_BYTES or has_too_many_values(text):
        raise FormatError("link_too_large")
    if not unpacker.eof:
        raise FormatError("link_damaged")
    try:
        deck = NamedDeck.model_validate_json(text)
        deck_from_json(deck.cards)
    except ValueError:
        raise FormatError("link_damaged") from None
    return deck
