"""The bots in a simulation: ours by level, or the user's own by `package.module:Class`."""

from dataclasses import dataclass

from piramides import bots
from piramides.bots.levels import takes_a_budget
from piramides.bots.own import is_own, load_bot
from piramides.formats import Player

PLAYOUTS = 10_000
"""The default budget. A time limit would make results depend on the machine's load."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A bot in a simulation. Its `level` is a built-in level or `package.module:Class`."""

    level: str
    playouts: int | None = None

    @property
    def name(self) -> str:
        return f"{self.level},playouts={self.playouts}" if self.playouts else self.level

    @property
    def player(self) -> Player:
        return Player(self.name, self.level, self.playouts)

    def create(self, seed: int) -> bots.Bot:
        """Create the bot for one game, importing the user's class if it is not built in."""
        if is_own(self.level):
            return load_bot(self.level, seed)
        playouts = self.playouts or (PLAYOUTS if takes_a_budget(self.level) else None)
        return bots.create(self.level, seed, playouts=playouts)
