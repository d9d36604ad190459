"""The towers, and how pyramids move between them. Nothing here knows about cards."""

from dataclasses import dataclass

from piramides.rules.errors import IllegalMoveError
from piramides.rules.house_rules import Lock
from piramides.rules.move import Place
from piramides.rules.piece import Colour, Piece, Tower

TRIO = 3

# Moves are values, so each is made once: listing them is the hottest path of a simulation.
_PLACES = {piece: {onto: Place(piece, onto) for onto in (*Piece, None)} for piece in Piece}


@dataclass(frozen=True, slots=True)
class Table:
    """Where the fifteen pyramids stand, and which were just moved.

    >>> table = NESTS.after(Place(Piece.R3, onto=Piece.G3))
    >>> print(*table.tower_of(Piece.R3), "| locked:", *table.locked)
    g1 g2 g3 r3 | locked: r3
    """

    towers: tuple[Tower, ...]
    """Sorted, so that equal positions compare equal."""

    locked: Tower = ()

    def tower_of(self, piece: Piece) -> Tower:
        """Find the tower that holds this pyramid."""
        for tower in self.towers:
            if piece in tower:
                return tower
        raise LookupError(piece)

    def lifted_with(self, piece: Piece) -> Tower:
        """Return the piece and all that stands on it."""
        tower = self.tower_of(piece)
        return tower[tower.index(piece) :]

    def shows(self, figure: Tower) -> bool:
        """Whether these pyramids stand in order and touching, whatever is below or above."""
        return self.lifted_with(figure[0])[: len(figure)] == figure

    def is_locked(self, lifted: Tower, lock: Lock) -> bool:
        """Whether the last move forbids lifting these pyramids."""
        if lock == "unit":
            return lifted == self.locked
        return not set(lifted).isdisjoint(self.locked)

    def liftable(self, lock: Lock) -> list[Tower]:
        """List each top pyramid and top trio that is not locked."""
        return [
            tower[-count:]
            for tower in self.towers
            for count in (1, TRIO)
            if count <= len(tower) and not self.is_locked(tower[-count:], lock)
        ]

    def places(self, lock: Lock) -> list[Place]:
        """List every legal way to move pyramids. `check` gives the reason against any other."""
        places = []
        tops = [tower[-1] for tower in self.towers]
        for lifted in self.liftable(lock):
            bottom, own_top = lifted[0], lifted[-1]
            onto = _PLACES[bottom]
            places += [onto[top] for top in tops if top.size >= bottom.size and top is not own_top]
            if lifted not in self.towers:
                places.append(onto[None])
        return places

    def check(self, move: Place, lock: Lock) -> None:
        """Raise `IllegalMoveError` unless the move is one of `places`."""
        self._check_lift(move.piece, lock)
        self._check_landing(move.piece, move.onto)

    def _check_lift(self, piece: Piece, lock: Lock) -> None:
        lifted = self.lifted_with(piece)
        if len(lifted) == 2:
            raise IllegalMoveError("two_pyramids", piece=piece, top=lifted[-1])
        if len(lifted) > TRIO:
            raise IllegalMoveError("buried", piece=piece)
        if self.is_locked(lifted, lock):
            raise IllegalMoveError("locked", piece=next(p for p in lifted if p in self.locked))

    def _check_landing(self, piece: Piece, onto: Piece | None) -> None:
        tower = self.tower_of(piece)
        if onto is None:
            if tower[0] == piece:
                raise IllegalMoveError("already_on_table", piece=piece)
        elif onto in tower:
            raise IllegalMoveError("same_tower")
        elif onto != (top := self.tower_of(onto)[-1]):
            raise IllegalMoveError("covered", onto=onto, top=top)
        elif piece.size > onto.size:
            raise IllegalMoveError("too_large", piece=piece, onto=onto)

    def after(self, move: Place) -> "Table":
        """Return the table once a legal move is made, before any tower falls."""
        towers = list(self.towers)
        source = self.tower_of(move.piece)
        height = source.index(move.piece)
        left, lifted = source[:height], source[height:]
        towers.remove(source)
        if left:
            towers.append(left)
        if move.onto is None:
            towers.append(lifted)
        else:
            towers[towers.index(self.tower_of(move.onto))] += lifted
        return Table(tuple(sorted(towers)), locked=lifted)

    def taken_apart(self, tower: Tower) -> "Table":
        """Return the table with that tower turned into lone pyramids. The lock holds."""
        others = [other for other in self.towers if other != tower]
        return Table(tuple(sorted(others + [(piece,) for piece in tower])), self.locked)

    def unlocked(self) -> "Table":
        """Return the same towers with nothing locked."""
        return Table(self.towers)


NESTS = Table(tuple(sorted(tuple(p for p in Piece if p.colour is colour) for colour in Colour)))
"""The start: a nest of each colour, with the small pyramid at the bottom."""

LOOSE = Table(tuple(sorted((piece,) for piece in Piece)))
"""The start under the house rule `start="loose"`: every pyramid alone."""
