"""Seating a round: by standing, avoiding repeats, and with those who share a device together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, product

Party = tuple[int, ...]
"""The members on one device, which can be at only one table."""
Meetings = Counter[tuple[int, int]]

_PARTIES_IN_REACH = 8
_TABLES_IN_REACH = 3
"""How far from their standing someone may be moved to avoid a repeat."""


def meetings_at(tables: Iterable[Sequence[int | None]]) -> Meetings:
    """Count how often each two members have shared a table, in both orders."""
    pairs = (combinations([one for one in table if one is not None], 2) for table in tables)
    return Counter(way for table in pairs for pair in table for way in (pair, pair[::-1]))


def seat(
    parties: Sequence[Party], size: int, largest: int, met: Meetings
) -> list[tuple[int | None, ...]]:
    """Seat parties, given best first. An odd one out gets a larger table, or else a bot (None).

    >>> seat([(0,), (1,), (2,), (3,), (4,)], 2, 5, meetings_at([[0, 1]]))
    [(0, 2), (1, 3, 4)]
    """
    waiting, tables = [*parties], list[list[Party]]()
    while waiting:
        tables.append(table := [waiting.pop(0)])
        while fitting := _that_fit(waiting, size - _people(table)):
            table.append(chosen := min(fitting, key=lambda party: _repeats(party, table, met)))
            waiting.remove(chosen)
    if alone := next((table for table in tables if _people(table) == 1), None):
        roomy = [one for one in reversed(tables) if one is not alone and _people(one) < largest]
        if roomy:
            min(roomy[:_TABLES_IN_REACH], key=lambda one: _repeats(alone[0], one, met)).extend(
                alone
            )
            tables.remove(alone)
    while _swap_to_avoid_repeats(tables, met):
        pass
    seated = [tuple(member for party in table for member in party) for table in tables]
    return [table if len(table) > 1 else (*table, None) for table in seated]


def _that_fit(waiting: Iterable[Party], seats: int) -> list[Party]:
    fitting = (party for party in waiting if len(party) <= seats)
    return [*islice(fitting, _PARTIES_IN_REACH)] if seats > 0 else []


def _people(table: Iterable[Party]) -> int:
    return sum(map(len, table))


def _repeats(party: Party, table: Iterable[Party], met: Meetings) -> int:
    return sum(met[one, other] for others in table for other in others for one in party)


def _swap_to_avoid_repeats(tables: list[list[Party]], met: Meetings) -> bool:
    """The first tables choose first, which can leave old rivals for the last."""
    has_swapped = False
    for place, here in enumerate(tables):
        nearby = tables[max(0, place - _TABLES_IN_REACH) : place + _TABLES_IN_REACH + 1]
        for there in (table for table in reversed(nearby) if table is not here):
            for mine, theirs in product(range(len(here)), range(len(there))):
                one, other = here[mine], there[theirs]
                stay, wait = here[:mine] + here[mine + 1 :], there[:theirs] + there[theirs + 1 :]
                if len(one) != len(other) or not (now := _repeats(one, stay, met)):
                    continue
                swapped = _repeats(one, wait, met) + _repeats(other, stay, met)
                if swapped < now + _repeats(other, wait, met):
                    here[mine], there[theirs], has_swapped = other, one, True
    return has_swapped
