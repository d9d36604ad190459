"""Pirámides: a tabletop game of fifteen pyramids and secret goals."""

from piramides import art, bots
from piramides.formats import (
    FormatError,
    Player,
    Record,
    load_deck,
    load_record,
    save_record,
)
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
    "art",
    "bots",
    "load_deck",
    "load_record",
    "possible_game",
    "save_record",
]

GameError.wording = Words("en").error
