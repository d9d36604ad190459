"""What a device is told of a gathering. It holds no card."""

from collections.abc import Mapping
from typing import Any

from piramides.formats import distinct_names
from piramides.locales import Words
from piramides.rooms.gatherings.events import Attendance, Table
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.gatherings.standings import results_of, tallies
from piramides.rooms.scene_models import Model
from piramides.rooms.summary import SummaryRow
from piramides.rules import Rules


class Gathered(Model):
    id: str
    token: str
    code: str


class Admitted(Model):
    token: str


class Person(Model):
    member: int | None
    """None for a bot."""
    name: str
    """No two look the same."""
    picture: str


class Member(Person):
    attendance: Attendance
    has_a_table: bool
    """In the latest round."""


class Standing(Person):
    place: int
    """From 1. Those with the same wins and goals share one."""
    wins: int
    goals: int


class Sitter(Person):
    goals: int | None
    """None, and nobody has won, if the standings are hidden from this device."""
    has_won: bool


class RoundTable(Model):
    room: str
    has_ended: bool
    sitters: list[Sitter]


class GatheringState(Model):
    id: str
    code: str | None
    rules: Rules
    is_organiser: bool
    mine: list[int]
    room: str | None
    """This device's table in the latest round."""
    members: list[Member]
    """Only the organiser is told of those who have been removed."""
    standings: list[Standing]
    """Empty if they are hidden from this device."""
    round: int
    tables: list[RoundTable]
    is_open: bool
    shows_standings: bool
    is_time_called: bool
    is_finished: bool


class RunningScore(Model):
    games: int
    """How many have ended."""
    wins: list[int]
    """By seat."""


def describe(
    gathering: Gathering, rows: Mapping[str, SummaryRow], key: str | None, words: Words, now: float
) -> GatheringState:
    assert gathering.plan
    is_organiser, mine = key == gathering.organiser, gathering.members_on(key)
    members = _members(gathering, words)
    dealt = [table for table in gathering.tables if table.room in rows]
    own = (table.room for table in dealt if key in (one.key for one in rows[table.room].seats))
    shows_standings = gathering.shows_standings or is_organiser
    return GatheringState(
        id=gathering.id,
        code=gathering.code_at(now),
        rules=gathering.plan.rules.rules(),
        is_organiser=is_organiser,
        mine=mine,
        room=next(own, None) if mine else None,
        members=[one for one in members if is_organiser or one.attendance != "removed"],
        standings=_standings(gathering, rows, members) if shows_standings else [],
        round=len(gathering.rounds),
        tables=[
            _table(table, rows[table.room], members, words, shows_standings) for table in dealt
        ],
        is_open=gathering.is_open,
        shows_standings=gathering.shows_standings,
        is_time_called=gathering.is_time_called,
        is_finished=gathering.is_finished,
    )


def _members(gathering: Gathering, words: Words) -> list[Member]:
    """Someone with no name is called after their animal."""
    names = distinct_names(
        [one.name or words(f"avatar.{one.picture}") for one in gathering.members]
    )
    seated = {member for table in gathering.tables for member in table.members}
    return [
        Member(
            member=number,
            name=names[number],
            picture=one.picture,
            attendance=one.attendance,
            has_a_table=number in seated,
        )
        for number, one in enumerate(gathering.members)
    ]


def _standings(
    gathering: Gathering, rows: Mapping[str, SummaryRow], members: list[Member]
) -> list[Standing]:
    totals = tallies(gathering.results | results_of(rows))
    scored = [(totals[str(one.member)], one) for one in members if one.attendance != "removed"]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    places = {tally: place for place, (tally, _) in reversed([*enumerate(scored, 1)])}
    return [
        Standing(**_person(one), place=places[tally], wins=tally.wins, goals=tally.goals)
        for tally, one in scored
    ]


def _table(
    table: Table, row: SummaryRow, members: list[Member], words: Words, shows_scores: bool
) -> RoundTable:
    def sitter(seat: int, number: int | None) -> Sitter:
        seated, person = row.seats[seat], Person(member=None, name=words("name.bot"), picture="bot")
        if number is not None and (member := members[number]).attendance != "removed":
            person.name = words("name.stand_in", name=member.name)
            person = member if seated.holder else person
        if not shows_scores:
            return Sitter(**_person(person), goals=None, has_won=False)
        has_won = bool(row.ending and row.ending.winner == seat)
        return Sitter(**_person(person), goals=row.goals[seat], has_won=has_won)

    sitters = [sitter(seat, number) for seat, number in enumerate(table.members)]
    return RoundTable(room=table.room, has_ended=bool(row.ending), sitters=sitters)


def _person(person: Person) -> dict[str, Any]:
    return {"member": person.member, "name": person.name, "picture": person.picture}
