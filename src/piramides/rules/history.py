"""The record of a turn: the public `Turn`, and the `Draw` that only one seat saw."""

from dataclasses import dataclass

from piramides.rules.card import Card
from piramides.rules.move import Move, Place
from piramides.rules.piece import Tower
from piramides.rules.table import Table


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn as everyone saw it, so an exchange does not name its card."""

    seat: int
    move: Move
    before: Table
    goal: Card | None = None

    @property
    def built(self) -> Table:
        """The table after the move, with a scoring tower still standing."""
        if isinstance(self.move, Place):
            return self.before.after(self.move)
        return self.before.unlocked()

    @property
    def lifted(self) -> Tower:
        """The pyramid or trio that was moved."""
        return self.built.locked

    @property
    def fallen(self) -> Tower:
        """The tower that was taken apart, if the turn scored."""
        return self.built.tower_of(self.goal.figure[0]) if self.goal else ()


@dataclass(frozen=True, slots=True)
class Draw:
    """A card that a seat drew. Only that seat knows it."""

    turn: int
    """The index of the turn in the history."""

    card: Card
    returned: Card | None = None
    """The card that went under the pile, if this was an exchange."""
