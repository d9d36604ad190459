"""From counts to figures. `--json` prints these; the table and the report are made from them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from piramides.lab.plan import Plan, Variant
from piramides.lab.tally import Tally
from piramides.rules import Reason

Json = dict[str, Any]

_Z = 1.96


def share(count: int, total: int) -> Json:
    """With its 95% Wilson interval."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / max(1, total) + _Z**2 / 4) / (total + _Z**2)
    interval = [round(max(0, centre - half), 4), round(min(1, centre + half), 4)]
    return {"count": count, "rate": round(count / max(1, total), 4), "interval": interval}


def findings(plan: Plan, tallies: Sequence[Tally]) -> Json:
    first, *others = (_of(plan, *pair) for pair in zip(plan.variants, tallies, strict=True))
    games = tallies[0].lengths.total()
    result = {
        "seed": plan.seed,
        "games": games,
        "interrupted": games < plan.games,
        "max_turns": plan.max_turns,
        **first,
    }
    if others:
        result["versus"] = others[0] | {"extra_turns": _mean(tallies[1].extra_turns)}
    return result


def _of(plan: Plan, variant: Variant, tally: Tally) -> Json:
    games, lengths = tally.lengths.total(), tally.lengths
    return {
        "deck": variant.deck_name,
        "rules": asdict(variant.rules),
        "bots": [
            {"name": entrant.name, "wins": share(tally.bot_wins[index], games)}
            for index, entrant in enumerate(plan.entrants)
        ],
        "seats": [{"wins": share(tally.seat_wins[n], games)} for n in range(len(plan.entrants))],
        "endings": {reason.value: share(tally.endings[reason], games) for reason in Reason},
        "unfinished": share(games - tally.endings.total(), games),
        "turns": {
            **_mean(lengths),
            **{name: _quantile(lengths, part) for name, part in _QUANTILES.items()},
            "histogram": sorted(lengths.items()),
        },
        "cards": [
            {
                "id": card.id,
                "name": {"es": card.name("es"), "en": card.name("en")},
                "frame": card.frame.value,
                "drawn": tally.drawn[card.id],
                "scored": tally.scored[card.id],
                "exchanged": tally.exchanged[card.id],
            }
            for card in variant.deck
        ],
    }


_QUANTILES = {"min": 0.0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1.0}


def _quantile(counts: Counter[int], part: float) -> int:
    values = sorted(counts)
    reached = zip(values, accumulate(counts[value] for value in values), strict=True)
    return next((value for value, upto in reached if upto >= part * counts.total()), 0)


def _mean(counts: Counter[int]) -> Json:
    total = max(1, counts.total())
    mean = sum(value * times for value, times in counts.items()) / total
    squares = sum(value * value * times for value, times in counts.items())
    half = _Z * math.sqrt(max(0, squares - total * mean**2) / max(1, total - 1) / total)
    return {"mean": round(mean, 2), "interval": [round(mean - half, 2), round(mean + half, 2)]}
