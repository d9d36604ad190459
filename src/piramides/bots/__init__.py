"""Computer players. Each sees only a `View`, as a person in its seat would."""

from piramides.bots.coach import Hint, hint
from piramides.bots.expert import beliefs
from piramides.bots.levels import LADDER, LEVELS, Bot, create

__all__ = ["LADDER", "LEVELS", "Bot", "Hint", "beliefs", "create", "hint"]
