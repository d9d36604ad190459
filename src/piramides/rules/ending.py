"""The ways to win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from piramides.rules.card import Card
from piramides.rules.house_rules import Rules
from piramides.rules.piece import Colour


class Reason(StrEnum):
    """Why a game was won. If several hold, the first one here counts."""

    SAME_COLOUR = "same_colour"
    DIFFERENT_COLOURS = "different_colours"
    TOTAL = "total"
    MOST_GOALS = "most_goals"
    """Under a limit of rounds. It is no race: see `limit.py`."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """Which seat won, and by which ending."""

    winner: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Race:
    """A seat's progress toward one ending: it has this many cards, and needs that many."""

    reason: Reason
    have: int
    need: int


def races(won: Sequence[Card], rules: Rules) -> list[Race]:
    """Measure progress toward each ending that is possible under these house rules."""
    return _races([card.frame for card in won], rules)


def _races(won: Sequence[Colour], rules: Rules) -> list[Race]:
    frames = Counter(won)
    alike = Race(Reason.SAME_COLOUR, have=max(frames.values(), default=0), need=3)
    different = Race(Reason.DIFFERENT_COLOURS, have=len(frames), need=4)
    total = Race(Reason.TOTAL, have=len(won), need=rules.goals)
    in_play = [alike, different, total] if rules.four_colours else [alike, total]
    return [race for race in in_play if race.need <= rules.goals]


def winning_reason(won: Sequence[Card], rules: Rules) -> Reason | None:
    """Return the ending that these shown cards reach, if any."""
    return next((race.reason for race in races(won, rules) if race.have >= race.need), None)


def winning_frames(won: Sequence[Card], rules: Rules) -> list[Colour]:
    """List the colours of which one more card would win."""
    return [*_winning_frames(tuple(card.frame for card in won), rules)]


@lru_cache(maxsize=4096)  # Every state of a room asks, and there are few answers.
def _winning_frames(frames: tuple[Colour, ...], rules: Rules) -> tuple[Colour, ...]:
    return tuple(
        colour
        for colour in Colour
        if any(race.have >= race.need for race in _races([*frames, colour], rules))
    )


def cards_that_count(won: Sequence[Card], reason: Reason) -> list[Card]:
    """List the shown cards that count toward one ending, in the order shown."""
    frames = [card.frame for card in won]
    if reason is Reason.SAME_COLOUR:
        return [card for card in won if card.frame is max(frames, key=frames.count)]
    if reason is Reason.DIFFERENT_COLOURS:
        return [won[frames.index(frame)] for frame in dict.fromkeys(frames)]
    return list(won)
