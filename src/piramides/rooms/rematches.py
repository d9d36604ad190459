"""A rematch is the next round of a gathering that has one table."""

import random

from piramides.rooms import events, tokens
from piramides.rooms.deal import deal
from piramides.rooms.errors import ConflictError, RefusedError
from piramides.rooms.events import Event, Seat
from piramides.rooms.gatherings.events import Finished, Gathered, RoundBegan, Table
from piramides.rooms.gatherings.gathering import Gathering
from piramides.rooms.gatherings.ledger import Ledger
from piramides.rooms.gatherings.models import RunningScore
from piramides.rooms.gatherings.standings import results_of, tallies
from piramides.rooms.live import LiveRoom
from piramides.rooms.registry import Registry
from piramides.rooms.room import Room
from piramides.rooms.summary import SummaryRow


class Rematches:
    def __init__(self, rooms: Registry, ledger: Ledger, rng: random.Random) -> None:
        self._rooms, self._ledger, self._rng = rooms, ledger, rng

    async def find_or_offer(self, live: LiveRoom, key: str) -> LiveRoom:
        """Return the round, still to be played, that has a place for this device."""
        live.room.check_not_organised()
        if not live.room.has_ended:
            raise RefusedError("not_over")
        await self._ledger.create(live.room.gathering, Gathered(salt=tokens.new_token(self._rng)))

        async def attempt(gathering: Gathering) -> LiveRoom:
            latest = await self._latest_for(live, gathering, key)
            is_next = latest.room.has_ended and latest.room.gathering == gathering.id
            return await self._begin_a_round(gathering, latest.room, key) if is_next else latest

        rematch = await self._ledger.exclusively(live.room.gathering, attempt)
        if rematch.room.has_ended:  # It is of another gathering.
            return await self.find_or_offer(rematch, key)
        await self._announce(rematch.room)
        return rematch

    async def score(self, room: Room) -> RunningScore:
        """Count the wins of those who sit here, in every round."""
        gathering = await self._ledger.find(room.gathering)
        rows, _ = await self._rooms.summaries(gathering.rooms[-1:] if gathering else [])
        results = (gathering.results if gathering else {}) | results_of(
            rows | {room.id: SummaryRow.of(room)}
        )
        totals, seats = tallies(results), enumerate(room.seating.seats)
        wins = [totals[seat.player_at(number)].wins for number, seat in seats]
        return RunningScore(games=sum(map(bool, results.values())), wins=wins)

    async def follow_a_seat(self, room: Room, key: str) -> None:
        """In every later round, give a device the seat that it has claimed in this one."""
        seating = room.seating
        if (old_key := seating.predecessors.get(key)) is None:
            return
        number, by_host = seating.seats_of(key)[0], seating.departures[old_key] == "seat_reissued"

        def follow(later: Room) -> list[Event]:
            held = later.seating.seats_of(old_key)
            # Whoever declined a rematch and then joined it may sit elsewhere.
            seats = [number] if number in held else [] if old_key in seating.keys else held
            return [events.Transferred(seat=one, key=key, by_host=by_host) for one in seats]

        for room_id in _rounds_after(room, await self._ledger.find(room.gathering)):
            if rematch := await self._rooms.find(room_id):
                await self._rooms.change(rematch, follow)

    async def keep_the_result(self, room: Room) -> None:
        """Store the result of a latest round that is about to be deleted."""
        gathering = await self._ledger.find(room.gathering)
        if gathering and gathering.rooms[-1:] == [room.id]:
            finished = Finished(results=results_of({room.id: SummaryRow.of(room)}))
            await self._ledger.change(gathering.id, lambda _: [finished])

    async def end_the_offer(self, rematch: Room) -> None:
        """Tell the game before that this one has been called off or deleted."""
        if earlier := await self._rooms.find(rematch.rematch_of):
            ended = [events.Rematched(room=None)]
            await self._rooms.change(
                earlier, lambda now: ended if now.rematch == rematch.id else []
            )

    async def call_off(self, rematch_id: str, withdrawn_by: int) -> None:
        """Stop a rematch that still waits for players, since the win before it was withdrawn."""
        if rematch := await self._rooms.find(rematch_id):
            stop = [events.Stopped(withdrawn_by=withdrawn_by)]
            await self._rooms.change(rematch, lambda now: stop if now.status == "waiting" else [])

    async def _latest_for(self, live: LiveRoom, gathering: Gathering, key: str) -> LiveRoom:
        """Return the latest round that has a place for this device, and was not called off."""
        has_played = bool(live.room.seating.places_of(key))
        for room_id in reversed(_rounds_after(live.room, gathering)):
            if later := await self._rooms.find(room_id):
                room = later.room
                has_a_place = room.seating.knows(key) or (
                    has_played and room.open_seat() is not None
                )
                if has_a_place and (room.seating.is_full or not room.stopped):
                    return later
        return live

    async def _begin_a_round(self, gathering: Gathering, last: Room, key: str) -> LiveRoom:
        if not gathering.rounds:
            first = RoundBegan(tables=(Table(room=last.id),), results={})
            gathering = await self._ledger.commit(gathering, first)
        created, results = self._deal_again(last, key), results_of({last.id: SummaryRow.of(last)})
        later = (await self._rooms.summaries(_rounds_after(last, gathering)))[0].values()
        if last.id not in gathering.rooms or any(
            one.ending or one.status != "closed" for one in later
        ):
            # The table has gone on without this device, so this is another, with its own score.
            new = await self._rooms.create(created.model_copy(update={"gathering": None}))
            await self._announce(new.room)
            return new
        new = await self._rooms.create(created)
        try:
            began = RoundBegan(tables=(Table(room=new.room.id),), results=results)
            await self._ledger.commit(gathering, began)
        except (RefusedError, ConflictError):
            # Nobody knows its id, so nobody could delete the names in it.
            await self._rooms.delete(new.room.id)
            raise
        return new

    async def _announce(self, rematch: Room) -> None:
        """Tell those who are still looking at the game before."""

        def offer(before: Room) -> list[Event]:
            seat = next(iter(before.seating.places_of(rematch.seating.host)), None)
            is_new = before.has_ended and before.rematch != rematch.id
            return [events.Rematched(room=rematch.id, seat=seat)] if is_new else []

        if before := await self._rooms.find(rematch.rematch_of):
            await self._rooms.change(before, offer)

    def _deal_again(self, room: Room, key: str) -> events.Created:
        """Deal a game with this device as its host. Other people's seats wait for them."""

        def again(seat: Seat, number: int) -> Seat:
            if seat.level and seat.stand_in:
                return Seat(level=seat.level)
            kept = seat.model_dump(include={"name", "picture", "level", "key"})
            return Seat(**kept, invited=seat.key not in (None, key), player=seat.player_at(number))

        seats = [again(seat, number) for number, seat in enumerate(room.seating.seats)]
        game = room.play.game
        created = deal(seats, key, room.options, game.rules, game.deck, self._rng)
        return created.model_copy(update={"rematch_of": room.id, "gathering": room.gathering})


def _rounds_after(room: Room, gathering: Gathering | None) -> list[str]:
    """A room may also name a rematch outside its gathering, as those of earlier releases do."""
    rooms = gathering.rooms if gathering else []
    later = rooms[rooms.index(room.id) + 1 :] if room.id in rooms else []
    return [room.rematch, *later] if room.rematch and room.rematch not in later else later
