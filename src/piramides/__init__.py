"""Pirámides: a tabletop game of fifteen pyramids and secret goals."""

from importlib import import_module
from typing import TYPE_CHECKING

from piramides.locales import Words
from piramides.rules import (
    STANDARD_DECK,
    AmbiguousMoveError,
    Card,
    Colour,
    Exchange,
    Game,
    GameError,
    IllegalMoveError,
    Move,
    Outcome,
    Pass,
    Piece,
    Place,
    Reason,
    Rules,
    SetupError,
    UnreadableMoveError,
    View,
    possible_game,
)

if TYPE_CHECKING:
    from piramides import art, bots
    from piramides.formats import FormatError, Player, Record, load_deck, load_record, save_record

__all__ = [
    "STANDARD_DECK",
    "AmbiguousMoveError",
    "Card",
    "Colour",
    "Exchange",
    "FormatError",
    "Game",
    "GameError",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "Pass",
    "Piece",
    "Place",
    "Player",
    "Reason",
    "Record",
    "Rules",
    "SetupError",
    "UnreadableMoveError",
    "View",
    "Words",
    "art",
    "bots",
    "load_deck",
    "load_record",
    "possible_game",
    "save_record",
]

# Python runs this file before any module of the package, so no error is ever without its words.
GameError.in_english = Words("en").error


def __getattr__(name: str) -> object:
    """Import the remaining public names on first use, so that the rules load with no dependency."""
    if name in ("art", "bots"):
        return import_module(f"piramides.{name}")
    if name in __all__:
        return getattr(import_module("piramides.formats"), name)
    raise AttributeError(f"module 'piramides' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
