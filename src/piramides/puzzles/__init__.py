"""Puzzles: a table and one to three cards, to be shown in the fewest moves."""

from piramides.puzzles.catalogue import chapters, daily, find
from piramides.puzzles.puzzle import Puzzle

__all__ = ["Puzzle", "chapters", "daily", "find"]
