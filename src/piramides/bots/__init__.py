"""Computer players. Each sees only a `View`, as a person in its seat would."""

from piramides.bots.expert import beliefs
from piramides.bots.levels import LEVELS, Bot, create

__all__ = ["LEVELS", "Bot", "beliefs", "create"]
