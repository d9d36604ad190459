"""Counting what happens in games. Counts are integers, so the order of adding cannot matter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Self

from piramides.rules import Game
from piramides.rules.card_state import HAND_SIZE


@dataclass(slots=True)
class Tally:
    lengths: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    bot_wins: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    scored: Counter[str] = field(default_factory=Counter)
    exchanged: Counter[str] = field(default_factory=Counter)
    by_deal: Counter[tuple[str, int, int]] = field(default_factory=Counter)
    """How many deals had each card scored and drawn each number of times."""

    extra_turns: Counter[int] = field(default_factory=Counter)
    """In a comparison, how much longer each game was than the first variant's on the same deal."""

    def count(self, game: Game, seated: Sequence[int]) -> None:
        """Add one game. `seated` gives the index of the entrant in each seat."""
        self.lengths[len(game.history)] += 1
        if game.outcome:
            self.endings[game.outcome.reason.value] += 1
            self.seat_wins[game.outcome.winner] += 1
            self.bot_wins[seated[game.outcome.winner]] += 1
        draws = [draw for own in game.draws for draw in own]
        self.drawn.update(card.id for card in game.order[: HAND_SIZE * game.players])
        self.drawn.update(draw.card.id for draw in draws)
        self.exchanged.update(draw.returned.id for draw in draws if draw.returned)
        self.scored.update(card.id for won in game.won for card in won)

    def add_deal(self, deal: Self) -> None:
        """Add the games of one deal."""
        self.add(deal)
        self.by_deal.update((card, deal.scored[card], drawn) for card, drawn in deal.drawn.items())

    def add(self, other: Self) -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))
