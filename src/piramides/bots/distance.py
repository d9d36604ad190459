"""About how many moves a figure is from being formed, if nobody interferes."""

from piramides.rules import Piece, Table, Tower
from piramides.rules.house_rules import Claim


def _to_clear(pyramids: int) -> int:
    """Moves that take this many pyramids off a tower, three at a time where possible."""
    return pyramids // 3 + pyramids % 3


class Distances:
    """A table, indexed for asking about many figures."""

    __slots__ = ("_above", "_claim", "_tower")

    def __init__(self, table: Table, claim: Claim) -> None:
        self._claim = claim
        self._tower: dict[Piece, Tower] = {}
        self._above: dict[Piece, int] = {}
        for tower in table.towers:
            for above, piece in enumerate(reversed(tower)):
                self._tower[piece], self._above[piece] = tower, above

    def to(self, figure: Tower) -> int:
        """1 means that a single move forms it, locks aside. Larger values are estimates."""
        bottom, middle, top = figure
        above, tower = self._above, self._tower
        lower_join = tower[bottom] is tower[middle] and above[bottom] == above[middle] + 1
        upper_join = tower[middle] is tower[top] and above[middle] == above[top] + 1
        if lower_join and upper_join:
            # It stands, so under the usual rule it must be broken and formed again.
            if self._claim == "standing":
                return 1
            return 2 if above[top] <= 2 else 2 + _to_clear(above[top] - 2)
        apart = tower[middle] is not tower[top]
        if lower_join and apart and above[top] >= 2:
            return 1 + _to_clear(above[middle]) + _to_clear(above[top] - 2)  # The top, as a trio.
        if lower_join:
            return 1 + self._to_free(middle, top)
        if upper_join and above[middle] >= 2 and tower[bottom] is not tower[middle]:
            return 1 + _to_clear(above[middle] - 2) + _to_clear(above[bottom])
        return 2 + self._to_free(bottom, middle, top)

    def _to_free(self, *pieces: Piece) -> int:
        """Moves until each of these pieces is the top of a tower of its own."""
        moves = 0
        gone: dict[Piece, int] = {}  # How many have left each tower, by its bottom pyramid.
        for piece in sorted(pieces, key=self._above.__getitem__):
            base, above = self._tower[piece][0], self._above[piece]
            moves += 1 + _to_clear(above - gone[base]) if base in gone else _to_clear(above)
            gone[base] = above + 1
        return moves
