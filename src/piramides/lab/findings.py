"""Computing statistics from a simulation's counts.

`--json` prints them, and the terminal's tables and the report are made from them.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from piramides.lab.plan import Plan, Variant
from piramides.lab.tally import Tally
from piramides.lab.verdicts import Deals, Verdict, usual_rate, verdicts
from piramides.rules import Card, Deck, Reason

Json = dict[str, Any]

_Z_95 = 1.96


def share(count: int, total: int) -> Json:
    """Return a count with its proportion of the total and that proportion's 95% Wilson interval."""
    return {"count": count, **_proportion(count, total)}


def _proportion(count: float, total: float) -> Json:
    rate = count / total if total else 0.0
    centre = (count + _Z_95**2 / 2) / (total + _Z_95**2)
    half_width = _Z_95 * math.sqrt(count * (1 - rate) + _Z_95**2 / 4) / (total + _Z_95**2)
    interval = [round(max(0, centre - half_width), 4), round(min(1, centre + half_width), 4)]
    return {"rate": round(rate, 4), "interval": interval}


def findings(plan: Plan, tallies: Sequence[Tally]) -> Json:
    """Compute the first variant's statistics, with the second's under "versus" if there is one."""
    first, *others = (
        _variant_findings(plan, *pair) for pair in zip(plan.variants, tallies, strict=True)
    )
    games = tallies[0].lengths.total()
    result = {
        "seed": plan.seed,
        "games": games,
        "interrupted": games < plan.games,
        "max_turns": plan.max_turns,
        **first,
    }
    if others:
        result["versus"] = others[0] | {"extra_turns": _mean_with_interval(tallies[1].extra_turns)}
    return result


def _variant_findings(plan: Plan, variant: Variant, tally: Tally) -> Json:
    games, lengths = tally.lengths.total(), tally.lengths
    has_a_limit = any(one.rules.rounds for one in plan.variants)
    reasons = [reason for reason in Reason if has_a_limit or reason is not Reason.MOST_GOALS]
    return {
        "deck": variant.deck_name,
        "rules": asdict(variant.rules),
        "bots": [
            {"name": entrant.name, "wins": share(tally.bot_wins[index], games)}
            for index, entrant in enumerate(plan.entrants)
        ],
        "seats": [{"wins": share(tally.seat_wins[n], games)} for n in range(len(plan.entrants))],
        "endings": {reason.value: share(tally.endings[reason], games) for reason in reasons},
        "unfinished": share(games - tally.endings.total(), games),
        "turns": {
            **_mean_with_interval(lengths),
            **{name: _quantile(lengths, part) for name, part in _QUANTILES.items()},
            "histogram": sorted(lengths.items()),
        },
        **_cards(variant.deck, tally),
    }


def _cards(deck: Deck, tally: Tally) -> Json:
    deals = {card.id: Deals() for card in deck}
    for (card_id, scored, drawn), times in tally.by_deal.items():
        deals[card_id][scored, drawn] = times
    found = verdicts(deals, tally.lengths.total())
    return {
        "usual_card_rate": round(usual_rate(deals), 4),
        "cards": [_card(card, tally, found[card.id]) for card in deck],
    }


def _card(card: Card, tally: Tally, verdict: Verdict) -> Json:
    scored, drawn = tally.scored[card.id], tally.drawn[card.id]
    return {
        "id": card.id,
        "name": {"es": card.name("es"), "en": card.name("en")},
        "frame": card.frame.value,
        "drawn": drawn,
        "scored": scored,
        "exchanged": tally.exchanged[card.id],
        **_proportion(scored / verdict.design_effect, drawn / verdict.design_effect),
        "verdict": verdict.name,
        "games_to_tell": verdict.games_to_tell,
    }


_QUANTILES = {"min": 0.0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1.0}


def _quantile(counts: Counter[int], part: float) -> int:
    values = sorted(counts)
    reached = zip(values, accumulate(counts[value] for value in values), strict=True)
    return next((value for value, cumulative in reached if cumulative >= part * counts.total()), 0)


def _mean_with_interval(counts: Counter[int]) -> Json:
    """Return a histogram's mean, with a 95% confidence interval by the normal approximation."""
    total = max(1, counts.total())
    mean = sum(value * times for value, times in counts.items()) / total
    squares = sum(value * value * times for value, times in counts.items())
    half_width = _Z_95 * math.sqrt(max(0, squares - total * mean**2) / max(1, total - 1) / total)
    return {
        "mean": round(mean, 2),
        "interval": [round(mean - half_width, 2), round(mean + half_width, 2)],
    }
