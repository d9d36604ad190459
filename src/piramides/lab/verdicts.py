"""Deciding which cards are easier or harder than the rest of their deck, and which cannot be told.

A card's rate is the share of its draws that score. Draws are not independent, since a deal is
played from every rotation of the seats, so the variance is estimated between deals.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

Deals = Counter[tuple[int, int]]
"""For one card, how many deals had each pair of counts: times scored and times drawn."""

FALSE_ALARMS = 0.05
"""The most often that a run may flag any card of a deck whose cards are all alike."""

TYPICAL_GAP = 0.05
"""A card is typical once it is known to be this near the usual rate."""

_NORMAL = NormalDist()
_Z_95, _Z_POWER = _NORMAL.inv_cdf(0.975), _NORMAL.inv_cdf(0.8)


@dataclass(frozen=True, slots=True)
class Verdict:
    name: Literal["easy", "hard", "typical", "unclear"]
    design_effect: float = 1
    """How many of the card's draws give the evidence of one independent draw."""

    games_to_tell: int | None = None
    """The games that would give a verdict 4 times in 5, were the gap seen the true one."""


def verdicts(cards: Mapping[str, Deals], games: int) -> dict[str, Verdict]:
    """Test each card's rate against the usual one, with a Bonferroni correction."""
    rate, threshold = usual_rate(cards), _threshold(len(cards))
    return {card: _verdict(deals, rate, threshold, games) for card, deals in cards.items()}


def usual_rate(cards: Mapping[str, Deals]) -> float:
    """Return the deck's rate without its outliers, or one very easy card would make the rest hard.

    The most significant card is set aside, one at a time, for up to half the deck.
    """
    rest = list(cards.values())
    while True:
        scored, drawn = _totals(sum(rest, Deals()))
        rate = scored / max(1, drawn)
        scores = [abs(_z_score(deals, rate)) for deals in rest]
        if max(scores) <= _threshold(len(cards)) or len(rest) <= len(cards) / 2:
            return rate
        del rest[scores.index(max(scores))]


def _threshold(cards: int) -> float:
    return _NORMAL.inv_cdf(1 - FALSE_ALARMS / (2 * cards))


def _z_score(deals: Deals, rate: float) -> float:
    scored, drawn = _totals(deals)
    return (scored - rate * drawn) / (math.sqrt(_variance(deals, rate)) or 1)


def _verdict(deals: Deals, usual: float, threshold: float, games: int) -> Verdict:
    scored, drawn = _totals(deals)
    if not drawn or not _variance(deals, usual):
        return Verdict("unclear")
    rate = scored / drawn
    gap, error = rate - usual, math.sqrt(_variance(deals, usual)) / drawn
    effect = _variance(deals, rate) / (drawn * rate * (1 - rate)) if 0 < rate < 1 else 1
    if abs(gap) > threshold * error:
        return Verdict("easy" if gap > 0 else "hard", effect)
    if abs(gap) + _Z_95 * error <= TYPICAL_GAP:
        return Verdict("typical", effect)
    error_needed = max(
        abs(gap) / (threshold + _Z_POWER), (TYPICAL_GAP - abs(gap)) / (_Z_95 + _Z_POWER)
    )
    return Verdict("unclear", effect, _rounded_up(games * (error / error_needed) ** 2))


def _totals(deals: Deals) -> tuple[int, int]:
    return (
        sum(scored * times for (scored, _), times in deals.items()),
        sum(drawn * times for (_, drawn), times in deals.items()),
    )


def _variance(deals: Deals, rate: float) -> float:
    """Estimate the variance of the times scored, if the card's true rate were this.

    With few deals the spread between them can be small by luck, so the binomial is a floor.
    """
    between_deals = math.fsum(
        times * (scored - rate * drawn) ** 2 for (scored, drawn), times in deals.items()
    )
    return max(between_deals, _totals(deals)[1] * rate * (1 - rate))


def _rounded_up(games: float) -> int:
    """Round up to two significant digits.

    >>> _rounded_up(1234.5), _rounded_up(7.2)
    (1300, 8)
    """
    step: int = 10 ** max(0, len(str(int(games))) - 2)
    return math.ceil(games / step) * step
