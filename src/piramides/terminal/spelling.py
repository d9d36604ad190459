"""Moves as people type them: reading informal input, and writing moves in their language."""

import re
import unicodedata
from collections.abc import Sequence

from piramides.formats.deck_terms import normalised_words, read_piece
from piramides.locales import Language
from piramides.rules import (
    Card,
    Exchange,
    GameError,
    IllegalMoveError,
    Move,
    Pass,
    Place,
    View,
)
from piramides.rules.table import TRIO

EXCHANGE_WORDS = ("x", "exchange", "swap", "cambiar", "cambia", "cambio")

_LONGEST_LABEL = 17
"""What fits under a card, after `x:`."""

_EXCHANGE = re.compile(rf"(?:{'|'.join(EXCHANGE_WORDS)})\s*[:\s]\s*(.+)")
_BEFORE_A_NAME = re.compile(r"\A(?:(?:the|el|la|los|las|card|carta|de|del) )+")

# This one is matched against `normalised_words`, in which `r3` is the two words "r 3".
_PYRAMID = r"(?:(?:the|la) )?(?:piramide )?\w+ \w+(?: pyramid)?"
_PLACE = re.compile(
    r"(?:(?:put|move|place|pon|pongo|poner|mueve|muevo|mover|coloca|colocar) )?"
    r"(?P<trio>(?:(?:the|el) )?trio (?:(?:of|de|from|on) )?)?"
    rf"(?P<piece>{_PYRAMID}) "
    r"(?:(?:on top of|onto|on|to|sobre|encima de|en|a) )?"
    rf"(?:(?:(?:the|la) )?(?:t|table|mesa)|(?P<onto>{_PYRAMID}))"
)


def as_notation(line: str, view: View) -> str:
    """Convert informal input, in either language, to notation. Other text is left as it is.

    >>> from piramides import Game
    >>> view = Game.new(seed=7).view(0)
    >>> as_notation("roja grande sobre verde grande", view), as_notation("cambiar el gallo", view)
    ('r3-g3', 'x:rooster')
    """
    text = line.lower()
    if normalised_words(text) in (["pass"], ["pasar"], ["paso"], ["pasa"]):
        return "pass"
    if found := _EXCHANGE.fullmatch(text):
        return f"x:{_held(found[1], view.hand)}"
    path, _, goal = text.partition(":")
    if place := _read_place(path, view):
        return f"{place}:{_held(goal, view.hand)}" if goal else str(place)
    return line


def spelled(move: Move, cards: Sequence[Card], language: Language) -> str:
    """Write a move for the holder of these cards to type. In English that is its notation."""
    if language == "es":
        match move:
            case Pass():
                return "pasar"
            case Exchange(str(card_id)):
                return f"x:{_spanish_label(card_id, cards)}"
            case Place(piece, onto, str(card_id)):
                return f"{Place(piece, onto)}:{_spanish_label(card_id, cards)}"
    return str(move)


def _spanish_label(card_id: str, cards: Sequence[Card]) -> str:
    """Return the card's name as one word, or its id if the name is long or could be another's."""
    name = next((card.name("es") for card in cards if card.id == card_id), "")
    label = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))
    is_clear = [card.id for card in _cards_called(label, cards)] == [card_id]
    return label if is_clear and len(label) <= _LONGEST_LABEL else card_id


def _read_place(text: str, view: View) -> Place | None:
    found = _PLACE.fullmatch(" ".join(normalised_words(text)))
    if not found:
        return None
    try:
        onto = read_piece(found["onto"]) if found["onto"] else None
        place = Place(read_piece(found["piece"]), onto)
    except GameError:
        return None
    # A trio is named by its bottom pyramid. Naming its top one must not move that one alone.
    if found["trio"] and len(view.table.lifted_with(place.piece)) < TRIO:
        raise IllegalMoveError("not_a_trio", piece=place.piece)
    return place


def _held(text: str, hand: Sequence[Card]) -> Card:
    """Find the one card in hand with this id or name, or raise `IllegalMoveError`."""
    text = text.strip()
    cards = _cards_called(text, hand) or _cards_called(_BEFORE_A_NAME.sub("", text), hand)
    if not cards:
        raise IllegalMoveError("not_in_hand", id=text)
    if len(cards) > 1:
        raise IllegalMoveError("shared_name", text=text, ids=[card.id for card in cards])
    return cards[0]


def _cards_called(text: str, cards: Sequence[Card]) -> list[Card]:
    """List the card with this id or else those with this name, whatever its accents or spaces."""
    if with_id := [card for card in cards if card.id == "".join(text.split())]:
        return with_id
    letters = "".join(normalised_words(text))
    return [
        card
        for card in cards
        if letters
        and any(letters == "".join(normalised_words(card.name(one))) for one in ("es", "en"))
    ]
