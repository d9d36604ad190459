"""Keeping an organiser's rooms in step with the gathering.

The gathering is stored first, and its rooms follow from it. So whatever a crash leaves undone, the
next look at the gathering finds and does.
"""

import random
from collections.abc import Iterator, Sequence

from piramides.bots.levels import CHILDRENS_LEVEL
from piramides.formats.schema import deck_from_json
from piramides.rooms import events, tokens
from piramides.rooms.bot_turns import BotTurns
from piramides.rooms.deal import deal
from piramides.rooms.dependencies import Clock
from piramides.rooms.events import Event, Seat
from piramides.rooms.gatherings.events import Table
from piramides.rooms.gatherings.gathering import Gathering, Member
from piramides.rooms.gatherings.ledger import Ledger
from piramides.rooms.registry import Registry
from piramides.rooms.summary import SummaryRow

_SECONDS_TO_DEAL = 24 * 60 * 60
"""A room that is missing after this long was not left undone. It has expired."""


class Tables:
    def __init__(
        self, ledger: Ledger, rooms: Registry, bots: BotTurns, clock: Clock, rng: random.Random
    ) -> None:
        self._ledger = ledger
        self._rooms, self._bots, self._clock, self._rng = rooms, bots, clock, rng

    async def rows(self, gathering: Gathering) -> dict[str, SummaryRow]:
        """Return the row of each of the latest round's rooms that exists."""
        return await self._rooms.stored_rows([table.room for table in gathering.tables])

    def out_of_step(self, gathering: Gathering, rows: dict[str, SummaryRow]) -> list[Table]:
        def is_behind(table: Table) -> bool:
            if row := rows.get(table.room):
                return any(_repairs(gathering, table, row))
            return self._clock.now() - gathering.rounds[-1].at < _SECONDS_TO_DEAL

        return [table for table in gathering.tables if is_behind(table)]

    async def bring_in_step(self, gathering: Gathering) -> dict[str, SummaryRow]:
        """Do what is left undone, and return the rows. Call it with the gathering's lock."""
        rows = await self.rows(gathering)
        if not (tables := self.out_of_step(gathering, rows)):
            return rows
        for table in tables:  # One at a time, so that other rooms' moves come in between.
            if table.room not in rows:
                await self._rooms.create(self._dealt(gathering, table), table.room)
            await self._repair(gathering, table)
        latest = await self._ledger.find(gathering.id)
        if not latest or latest.is_disbanded:  # By another backend, while these were dealt.
            await self._rooms.delete(*(table.room for table in tables))
        return await self.rows(gathering)

    async def stop(self, rooms: Sequence[str]) -> None:
        for room_id in rooms:
            if live := await self._rooms.find(room_id):
                await self._rooms.change(
                    live, lambda now: [] if now.has_ended else [events.Stopped()]
                )

    async def _repair(self, gathering: Gathering, table: Table) -> None:
        if live := await self._rooms.find(table.room):
            await self._rooms.change(
                live, lambda now: _repairs(gathering, table, SummaryRow.of(now))
            )
            self._bots.start_if_due(live)

    def _dealt(self, gathering: Gathering, table: Table) -> events.Created:
        """Its host is nobody, so that the organiser has no power over any one seat."""
        plan, nobody = gathering.plan, tokens.key_of(tokens.new_token(self._rng))
        assert plan
        seats = [
            Seat(level=CHILDRENS_LEVEL) if one is None else _seat_of(gathering.members[one], one)
            for one in table.members
        ]
        rules, deck = plan.rules.rules(), deck_from_json(plan.deck)
        created = deal(seats, nobody, plan.options, rules, deck, self._rng)
        return created.model_copy(update={"gathering": gathering.id, "is_organised": True})


def _seat_of(member: Member, number: int) -> Seat:
    return Seat(name=member.name, picture=member.picture, key=member.key, player=str(number))


def _repairs(gathering: Gathering, table: Table, row: SummaryRow) -> Iterator[Event]:
    for number, (seat, one) in enumerate(zip(row.seats, table.members, strict=True)):
        if one is None:
            continue
        member, is_playing = gathering.members[one], row.status == "playing" and not seat.resigned
        name = "" if member.attendance == "removed" else member.name
        if seat.name != name:
            yield events.Renamed(seat=number, name=name, picture=seat.picture)
        if is_playing and member.attendance != "in" and seat.key:
            bot = {"name": name, "key": None, "level": CHILDRENS_LEVEL, "stand_in": True}
            taker = _seat_of(member, one).model_copy(update=bot)
            yield events.Seated(seat=number, taker=taker, by_host=member.attendance == "removed")
        elif is_playing and member.attendance == "in" and seat.key != member.key:
            yield events.Transferred(seat=number, key=member.key, by_host=True)
    if row.status == "playing" and gathering.is_time_called and not row.is_time_called:
        yield events.TimeCalled()
