"""Everything that can be done with an organiser's gathering."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from piramides.formats.schema import CardJson, RulesJson
from piramides.locales import Words
from piramides.rooms import tokens
from piramides.rooms.commands import Joining, SeatClaim
from piramides.rooms.deal import check_table
from piramides.rooms.dependencies import Clock
from piramides.rooms.errors import DamagedRoomError, RefusedError
from piramides.rooms.events import Options
from piramides.rooms.gatherings import commands, events, models, pairing
from piramides.rooms.gatherings.events import Event, Results, Table
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.gatherings.ledger import Ledger
from piramides.rooms.gatherings.standings import results_of, tallies
from piramides.rooms.gatherings.tables import Tables
from piramides.rooms.models import GatheringSummary
from piramides.rooms.registry import Registry
from piramides.rooms.timing import Timing
from piramides.rules import Deck, Rules
from piramides.rules.deck import MAX_PLAYERS, cards_needed


class Gatherings:
    def __init__(
        self,
        ledger: Ledger,
        tables: Tables,
        rooms: Registry,
        clock: Clock,
        rng: random.Random,
        timing: Timing,
    ) -> None:
        self._ledger, self._tables, self._rooms = ledger, tables, rooms
        self._clock, self._rng, self._timing = clock, rng, timing

    async def create(
        self, table_size: int, options: Options, rules: Rules, deck: Deck
    ) -> models.Gathered:
        check_table(table_size, options, rules, deck)
        token, salt = tokens.new_token(self._rng), tokens.new_token(self._rng)
        cards = [CardJson.of(card) for card in deck]
        plan = events.Plan(
            table_size=table_size, options=options, rules=RulesJson.of(rules), deck=cards
        )
        first = events.Gathered(
            salt=salt, organiser=tokens.key_of(token), code=tokens.new_code(self._rng), plan=plan
        )
        gathering = await self._ledger.create(tokens.gathering_id(salt), first)
        return models.Gathered(id=gathering.id, token=token, code=str(gathering.code))

    async def join(self, gathering_id: str, wish: Joining) -> models.Admitted:
        """Join the roster. A retry with the same `request_id` gets the same answer."""
        salt = (await self._open(gathering_id)).salt
        key = tokens.key_of(token := tokens.token_for_request(salt, wish.request_id, self._rng))
        await self._ledger.change(
            gathering_id, lambda now: commands.join(now, key, wish.name, wish.picture)
        )
        return models.Admitted(token=token)

    async def claim(self, gathering_id: str, wish: SeatClaim) -> models.Admitted:
        """Take the place that a link offers, with its seat in the round under way."""
        salt = (await self._open(gathering_id)).salt + tokens.key_of(wish.secret)
        key = tokens.key_of(token := tokens.token_for_request(salt, wish.request_id, self._rng))
        expired_at = self._clock.now() - self._timing.transfer
        await self._change(
            gathering_id, lambda now: commands.claim(now, key, wish.secret, expired_at)
        )
        return models.Admitted(token=token)

    async def run(self, gathering_id: str, token: str | None, wish: commands.RosterCommand) -> None:
        key = tokens.key_of(token or "")
        await self._change(gathering_id, lambda now: commands.decide(now, key, wish))

    async def state(
        self, gathering_id: str, token: str | None, words: Words
    ) -> models.GatheringState:
        """Describe it for a member or the organiser or, with no token, for a screen."""
        gathering = await self._open(gathering_id)
        key = None if token is None else gathering.check_known(tokens.key_of(token))
        rows = await self._tables.rows(gathering)
        if self._tables.out_of_step(gathering, rows):
            with suppress(RefusedError):  # It can still be looked at, and the next look tries.
                await self._ledger.exclusively(gathering_id, self._tables.bring_in_step)
            gathering = await self._open(gathering_id)
            rows = await self._tables.rows(gathering)
        return models.describe(gathering, rows, key, words, self._clock.now())

    async def summaries(self, held: Mapping[str, Sequence[str]]) -> list[GatheringSummary]:
        """List those of these that are under way, and in which the device has a place."""
        found = []
        for gathering_id, own in held.items():
            with suppress(DamagedRoomError):
                gathering, keys = await self._find(gathering_id), {*map(tokens.key_of, own)}
                if not gathering:
                    continue
                people = [one.key for one in gathering.members if one.attendance == "in"]
                if gathering.organiser in keys or any(map(gathering.members_on, keys)):
                    is_here = gathering.organiser in keys or not keys.isdisjoint(people)
                    is_live = is_here and not gathering.is_finished
                    found.append(
                        GatheringSummary(id=gathering_id, people=len(people), is_live=is_live)
                    )
        return found

    async def begin_a_round(self, gathering_id: str, token: str | None) -> None:
        """Seat everyone who is in, and deal."""

        async def attempt(gathering: Gathering) -> None:
            gathering.check_organiser(tokens.key_of(token or ""))
            if not any(member.attendance == "in" for member in gathering.members):
                raise RefusedError("nobody_here")
            results = await self._close_the_round(gathering)
            tables = self._seating(gathering, gathering.results | results)
            began = events.RoundBegan(tables=tables, results=results)
            await self._tables.bring_in_step(await self._ledger.commit(gathering, began))

        await self._ledger.exclusively(gathering_id, attempt)

    async def finish(self, gathering_id: str, token: str | None) -> None:
        """Close the door, and have the screens show the podium. Another round can still follow."""

        async def attempt(gathering: Gathering) -> None:
            gathering.check_organiser(tokens.key_of(token or ""))
            if not gathering.is_finished:
                results = await self._close_the_round(gathering)
                await self._ledger.commit(gathering, events.Finished(results=results))

        await self._ledger.exclusively(gathering_id, attempt)

    async def delete(self, gathering_id: str, token: str | None) -> None:
        """Erase it, with all its games. If that is cut short, the next look finishes it."""
        (await self._open(gathering_id)).check_organiser(tokens.key_of(token or ""))
        await self._ledger.change(gathering_id, lambda _: [events.Disbanded()])
        await self._find(gathering_id)

    async def check_code(self, gathering_id: str) -> None:
        if not (gathering := await self._open(gathering_id)).code_at(self._clock.now()):
            raise RefusedError("no_such_code" if gathering.is_open else "door_closed")

    async def _find(self, gathering_id: str) -> Gathering | None:
        """Return an organiser's gathering. Of one that is being deleted, delete what is left."""
        gathering = await self._ledger.find(gathering_id)
        if gathering and gathering.is_disbanded:
            await self._rooms.delete(*gathering.rooms)
            await self._ledger.delete(gathering_id)
            return None
        return gathering if gathering and gathering.plan else None

    async def _open(self, gathering_id: str) -> Gathering:
        if not (gathering := await self._find(gathering_id)):
            raise RefusedError("no_such_gathering")
        return gathering

    async def _change(
        self, gathering_id: str, decision: Callable[[Gathering], Iterable[Event]]
    ) -> None:
        await self._ledger.change(gathering_id, decision)
        await self._ledger.exclusively(gathering_id, self._tables.bring_in_step)

    async def _close_the_round(self, gathering: Gathering) -> Results:
        """Return its results. Once time is called, a table that still has no card is stopped."""
        rows = await self._tables.bring_in_step(gathering)
        if playing := [room for room, row in rows.items() if not row.ending]:
            if not gathering.is_time_called:
                raise RefusedError("round_not_over", count=len(playing))
            await self._tables.stop(playing)
            rows = await self._tables.rows(gathering)
        return results_of(rows)

    def _seating(self, gathering: Gathering, results: Results) -> tuple[Table, ...]:
        plan, totals, devices = gathering.plan, tallies(results), dict[str, pairing.Party]()
        assert plan
        for number, member in enumerate(gathering.members):
            if member.attendance == "in":
                devices[member.key] = (*devices.get(member.key, ()), number)
        parties = [*devices.values()]
        self._rng.shuffle(parties)
        parties.sort(key=lambda party: max(totals[str(one)] for one in party), reverse=True)
        met = pairing.meetings_at(table.members for one in gathering.rounds for table in one.tables)
        larger = min(MAX_PLAYERS, plan.table_size + 1)
        largest = larger if len(plan.deck) >= cards_needed(larger) else plan.table_size
        seated = pairing.seat(parties, plan.table_size, largest, met)
        return tuple(Table(room=tokens.new_room_id(self._rng), members=one) for one in seated)
