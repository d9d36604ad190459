"""What one seat knows."""

import math
from dataclasses import dataclass

from piramides.rules import legality
from piramides.rules.card import Card
from piramides.rules.deck import Deck
from piramides.rules.ending import Outcome, winning_frames
from piramides.rules.errors import IllegalMoveError
from piramides.rules.history import Draw, Turn
from piramides.rules.house_rules import Rules
from piramides.rules.limit import Limit
from piramides.rules.move import Move
from piramides.rules.piece import Colour, Tower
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

    @property
    def towers(self) -> tuple[Tower, ...]:
        """Every tower on the table, each from the bottom up."""
        return self.table.towers

    @property
    def locked(self) -> Tower:
        """The pyramids that were just moved."""
        return self.table.locked

    @property
    def is_on_turn(self) -> bool:
        """Whether this seat is the one to move, in a game that is not over."""
        return self.seat == self.turn and not self.outcome

    @property
    def limit(self) -> Limit | None:
        """The rounds left and who leads, if the game has a limit of rounds."""
        rounds = self.rules.rounds
        return Limit.of(rounds, self.history, self.first, self.players) if rounds else None

    def most_turns(self, seat: int) -> float:
        """Count the turns that a seat can still get. Until a card is shown, no limit ends play."""
        limit = self.limit
        return math.inf if limit is None or limit.leader is None else limit.turns_left[seat]

    def winning_frames(self, seat: int) -> list[Colour]:
        """List the colours of card that would win for a seat on its next turn, and be needed to.

        It supposes that nobody scores before then.
        """
        if limit := self.limit:
            if not self.most_turns(seat):
                return []
            has_the_last_turn = limit.rounds_left == 1 and (seat + 1) % self.players == self.first
            if has_the_last_turn and seat == limit.leader:
                return []
            is_level = len(self.won[seat]) == max(map(len, self.won))
            if is_level and (has_the_last_turn or not limit.turns_left[seat]):
                return list(Colour)
        return winning_frames(self.won[seat], self.rules)

    def legal_moves(self) -> tuple[Move, ...]:
        """List this seat's moves. There are none unless it is on turn."""
        if not self.is_on_turn:
            return ()
        return legality.legal_moves(self.table, self.hand, self.pile_size, self.rules)

    def check(self, move: Move | str) -> Move:
        """Return the move as `legal_moves` lists it, or raise the error that playing it would.

        >>> from piramides import Game
        >>> Game.new().view(0).check("R3 - table")
        <Move r3-t>
        """
        if not self.is_on_turn:
            raise IllegalMoveError("game_over" if self.outcome else "not_on_turn")
        return legality.check_move(move, self.table, self.hand, self.pile_size, self.rules)

    def liftable(self) -> list[Tower]:
        """List each pyramid and trio that this seat may lift, even if it has nowhere to land."""
        return self.table.liftable(self.rules.lock) if self.is_on_turn else []

    def unseen(self) -> list[Card]:
        """List the cards that are in the pile or in another hand, in the deck's order."""
        seen = {card.id for cards in (self.hand, *self.won) for card in cards}
        return [card for card in self.deck if card.id not in seen]

    def turns_without_goal(self) -> int:
        """Count the turns since the last goal, or since the start."""
        latest_first = enumerate(reversed(self.history))
        return next((age for age, turn in latest_first if turn.goal), len(self.history))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} after {len(self.history)} turns>"
