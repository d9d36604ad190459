"""The three ways to win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from piramides.rules.card import Card
from piramides.rules.house_rules import Rules


class Reason(StrEnum):
    """Why a game was won. If several hold, the first one here counts."""

    SAME_COLOUR = "same_colour"
    DIFFERENT_COLOURS = "different_colours"
    TOTAL = "total"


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
    frames = Counter(card.frame for card in won)
    alike = Race(Reason.SAME_COLOUR, have=max(frames.values(), default=0), need=3)
    different = Race(Reason.DIFFERENT_COLOURS, have=len(frames), need=4)
    total = Race(Reason.TOTAL, have=len(won), need=rules.goals)
    in_play = [alike, different, total] if rules.four_colours else [alike, total]
    return [race for race in in_play if race.need <= rules.goals]


def winning_reason(won: Sequence[Card], rules: Rules) -> Reason | None:
    """Return the ending that these shown cards reach, if any."""
    return next((race.reason for race in races(won, rules) if race.have >= race.need), None)


def cards_that_count(won: Sequence[Card], reason: Reason) -> list[Card]:
    """List the shown cards that count toward one ending, in the order shown."""
    frames = [card.frame for card in won]
    if reason is Reason.SAME_COLOUR:
        return [card for card in won if card.frame is max(frames, key=frames.count)]
    if reason is Reason.DIFFERENT_COLOURS:
        return [won[frames.index(frame)] for frame in dict.fromkeys(frames)]
    return list(won)
