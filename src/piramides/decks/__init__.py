"""Judging a deck's balance, and making balanced ones."""

from piramides.decks.balance import Balance, balance
from piramides.decks.checks import warnings
from piramides.decks.generator import generate

__all__ = ["Balance", "balance", "generate", "warnings"]
