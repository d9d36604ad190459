"""Estimating how many moves it takes to form a figure, if nobody interferes."""

from piramides.rules import Piece, Table, Tower
from piramides.rules.house_rules import Claim


def _moves_to_clear(pyramids: int) -> int:
    """Count the moves that take this many pyramids off a tower, three at a time if possible."""
    return pyramids // 3 + pyramids % 3


class Distances:
    """Estimates the distance, in moves, from one table to any figure."""

    __slots__ = ("_above", "_claim", "_tower")

    def __init__(self, table: Table, claim: Claim) -> None:
        self._claim = claim
        self._tower: dict[Piece, Tower] = {}
        self._above: dict[Piece, int] = {}
        for tower in table.towers:
            for above, piece in enumerate(reversed(tower)):
                self._tower[piece], self._above[piece] = tower, above

    def to(self, figure: Tower) -> int:
        """Estimate the moves needed to form the figure, ignoring locks. Only 1 is exact."""
        bottom, middle, top = figure
        above, tower = self._above, self._tower
        lower_join = tower[bottom] is tower[middle] and above[bottom] == above[middle] + 1
        upper_join = tower[middle] is tower[top] and above[middle] == above[top] + 1
        if lower_join and upper_join:
            # The figure already stands. Under the usual rule it must be broken and formed again.
            if self._claim == "standing":
                return 1
            return 2 if above[top] <= 2 else 2 + _moves_to_clear(above[top] - 2)
        apart = tower[middle] is not tower[top]
        if lower_join and apart and above[top] >= 2:
            # The top pyramid can move as the base of a trio.
            return 1 + _moves_to_clear(above[middle]) + _moves_to_clear(above[top] - 2)
        if lower_join:
            return 1 + self._moves_to_free(middle, top)
        if upper_join and above[middle] >= 2 and tower[bottom] is not tower[middle]:
            return 1 + _moves_to_clear(above[middle] - 2) + _moves_to_clear(above[bottom])
        return 2 + self._moves_to_free(bottom, middle, top)

    def _moves_to_free(self, *pieces: Piece) -> int:
        """Count the moves until each of these pyramids is the top of a separate tower."""
        moves = 0
        removed: dict[Piece, int] = {}  # Pyramids taken off each tower, keyed by its base.
        for piece in sorted(pieces, key=self._above.__getitem__):
            base, above = self._tower[piece][0], self._above[piece]
            moves += (
                1 + _moves_to_clear(above - removed[base])
                if base in removed
                else _moves_to_clear(above)
            )
            removed[base] = above + 1
        return moves
