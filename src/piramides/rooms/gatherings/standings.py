"""The running score, which follows from how each table has ended."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from piramides.rooms.gatherings.events import Result, Results
from piramides.rooms.summary import SummaryRow


class Tally(NamedTuple):
    """The greater of two stands higher."""

    wins: int = 0
    goals: int = 0


def results_of(rows: Mapping[str, SummaryRow]) -> Results:
    """A table counts once it has ended. A seat that a bot took over for good scores for nobody."""
    return {
        room: tuple(
            Result(player=seat.player_at(n), has_won=row.ending.winner == n, goals=row.goals[n])
            for n, seat in enumerate(row.seats)
            if not seat.stand_in or seat.holder
        )
        if row.ending
        else ()
        for room, row in rows.items()
    }


def tallies(results: Results) -> dict[str, Tally]:
    """By player. Anyone else has nothing."""
    totals = defaultdict[str, Tally](Tally)
    for result in (result for table in results.values() for result in table):
        wins, goals = totals[result.player]
        totals[result.player] = Tally(wins + result.has_won, goals + result.goals)
    return totals
