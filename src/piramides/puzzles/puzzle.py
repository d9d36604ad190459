"""One puzzle, and playing it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from piramides.bots.solver import solve
from piramides.rules import STANDARD_DECK, Card, Deck, Game, Move, Piece, Rules, Table, View
from piramides.rules.card_state import CardState
from piramides.rules.log import Log

_SPARE_MOVES_FOR_TWO_STARS = 2
_MOVES_THAT_A_HINT_LOOKS_AHEAD = 4


def solo_game(table: Table, cards: tuple[Card, ...]) -> Game:
    """Start a game of one seat and no pile, which is won by showing every card."""
    rules, dealt = Rules(goals=len(cards)), CardState.deal(cards, players=1)
    deck = (
        STANDARD_DECK
        if all(card in STANDARD_DECK for card in cards)
        else Deck([*STANDARD_DECK, *cards])
    )
    return Game(1, 0, rules, deck, cards, table, dealt, Log())


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A table and its cards, with one of the shortest solutions."""

    id: str
    table: Table
    cards: tuple[Card, ...]
    solution: tuple[Move, ...]

    @property
    def par(self) -> int:
        """The fewest moves that solve it."""
        return len(self.solution)

    def game(self, moves: Iterable[Move | str] = ()) -> Game:
        """Return the puzzle as a game after these moves, or raise the first one's refusal."""
        return reduce(Game.play, moves, solo_game(self.table, self.cards))

    def hint(self, view: View) -> Move | None:
        """Return the first move of a shortest way on, or None if that is long.

        The search is bounded by what is left of par, or by a few moves, to keep it quick.
        """
        limit = max(self.par - len(view.history), _MOVES_THAT_A_HINT_LOOKS_AHEAD)
        way = solve(view.table, view.hand, view.rules, locks=True, limit=limit)
        return way[0] if way else None

    def stars(self, moves: int, had_a_hint: bool) -> int:
        """Rate a solution: three for par with no hint, two for near par, and one otherwise."""
        if moves == self.par and not had_a_hint:
            return 3
        return 2 if moves <= self.par + _SPARE_MOVES_FOR_TWO_STARS else 1

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "towers": [[*map(str, tower)] for tower in self.table.towers],
            "cards": [card.id for card in self.cards],
            "par": self.par,
            "solution": [*map(str, self.solution)],
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Puzzle":
        return cls(
            fields["id"],
            Table(tuple(tuple(map(Piece, tower)) for tower in fields["towers"])),
            tuple(map(STANDARD_DECK.card, fields["cards"])),
            tuple(map(Move.parse, fields["solution"])),
        )
