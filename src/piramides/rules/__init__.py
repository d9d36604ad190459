"""The rules of Pirámides, on the standard library alone. Start reading at `game.py`."""

from piramides.rules.card import Card
from piramides.rules.deck import STANDARD_DECK, Deck
from piramides.rules.ending import Outcome, Reason
from piramides.rules.errors import (
    AmbiguousMoveError,
    GameError,
    IllegalMoveError,
    SetupError,
    UnreadableMoveError,
)
from piramides.rules.game import Game
from piramides.rules.history import Draw, Turn
from piramides.rules.house_rules import Rules
from piramides.rules.move import Exchange, Move, Pass, Place
from piramides.rules.piece import Colour, Piece, Size, Tower
from piramides.rules.table import Table
from piramides.rules.view import View
from piramides.rules.worlds import possible_game

__all__ = [
    "STANDARD_DECK",
    "AmbiguousMoveError",
    "Card",
    "Colour",
    "Deck",
    "Draw",
    "Exchange",
    "Game",
    "GameError",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "Pass",
    "Piece",
    "Place",
    "Reason",
    "Rules",
    "SetupError",
    "Size",
    "Table",
    "Tower",
    "Turn",
    "UnreadableMoveError",
    "View",
    "possible_game",
]
