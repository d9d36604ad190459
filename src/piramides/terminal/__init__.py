"""Playing and replaying in a terminal."""

from piramides.terminal.match import Match
from piramides.terminal.replay import show_replay
from piramides.terminal.screen import Screen

__all__ = ["Match", "Screen", "show_replay"]
