"""What one seat knows."""

from dataclasses import dataclass

from piramides.rules.card import Card
from piramides.rules.deck import Deck
from piramides.rules.ending import Outcome
from piramides.rules.history import Draw, Turn
from piramides.rules.house_rules import Rules
from piramides.rules.move import Move
from piramides.rules.piece import Tower
from piramides.rules.table import Table


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """All that a seat may know, and nothing else. Views of the same knowledge are equal."""

    # Known to everyone.
    players: int
    first: int
    rules: Rules
    deck: Deck
    table: Table
    turn: int
    won: tuple[tuple[Card, ...], ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    history: tuple[Turn, ...]
    outcome: Outcome | None

    # Known to this seat alone. A spectator has no seat, and none of these.
    seat: int | None = None
    hand: tuple[Card, ...] = ()
    dealt: tuple[Card, ...] = ()
    draws: tuple[Draw, ...] = ()
    _legal_moves: tuple[Move, ...] = ()

    @property
    def towers(self) -> tuple[Tower, ...]:
        return self.table.towers

    @property
    def locked(self) -> Tower:
        return self.table.locked

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves. There are none unless it is on turn."""
        return self._legal_moves

    def unseen(self) -> list[Card]:
        """The cards that are in the pile or in another hand, in the deck's order."""
        seen = {card.id for cards in (self.hand, *self.won) for card in cards}
        return [card for card in self.deck if card.id not in seen]

    def turns_without_goal(self) -> int:
        """How many turns have gone by since the last goal, or since the start."""
        latest_first = enumerate(reversed(self.history))
        return next((age for age, turn in latest_first if turn.goal), len(self.history))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} after {len(self.history)} turns>"
