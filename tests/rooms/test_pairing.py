import random
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from piramides.rooms.gatherings.pairing import meetings_at, seat


def parties_of(people, pairs):
    pairs = min(pairs, people // 2)
    return [(n, n + 1) for n in range(0, 2 * pairs, 2)] + [(n,) for n in range(2 * pairs, people)]


def check(parties, size, largest, tables):
    people = sorted(member for party in parties for member in party)
    assert sorted(one for table in tables for one in table if one is not None) == people
    assert all(2 <= len(table) <= largest for table in tables)
    assert sum(len(table) > size or None in table for table in tables) <= 1
    table_of = {member: number for number, table in enumerate(tables) for member in table}
    assert all(len({table_of[member] for member in party}) == 1 for party in parties)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_every_number_of_people_is_seated_by_standing_at_full_tables(size):
    for people in range(1, 201):
        parties = parties_of(people, 0)
        tables = seat(parties, size, largest := min(5, size + 1), Counter())
        check(parties, size, largest, tables)
        assert [one for table in tables for one in table if one is not None] == [*range(people)]
        assert all(len(table) == size for table in tables[:-1])
        has_a_bot = people == 1 or (size == 5 and people % 5 == 1)
        assert (None in tables[-1]) == has_a_bot


@given(st.integers(2, 200), st.integers(2, 5), st.integers(0, 30), st.booleans(), st.randoms())
@example(200, 5, 100, True, random.Random(0))
def test_later_rounds_seat_everyone_once_and_keep_a_device_together(
    people, size, pairs, grows, rng
):
    parties, played, largest = parties_of(people, pairs), [], min(5, size + grows)
    for _ in range(4):
        random.Random(rng.getrandbits(16)).shuffle(parties)
        tables = seat(parties, size, largest, meetings_at(played))
        check(parties, size, largest, tables)
        played += tables


@pytest.mark.parametrize(
    ("people", "size", "rounds"),
    [(4, 2, 3), (6, 2, 3), (26, 2, 5), (200, 2, 5), (30, 3, 3), (48, 4, 2)],
)
def test_nobody_meets_twice_even_if_the_standings_never_change(people, size, rounds):
    played = []
    for _ in range(rounds):
        played += seat(parties_of(people, 0), size, size + 1, meetings_at(played))
    assert max(meetings_at(played).values()) == 1
