"""Judging a deck's balance, and making balanced ones."""

from piramides.decks.balance import balance
from piramides.decks.checks import picture_warnings, warnings
from piramides.decks.generator import generate

__all__ = ["balance", "generate", "picture_warnings", "warnings"]
