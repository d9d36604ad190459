import asyncio
from dataclasses import dataclass

import pytest

from piramides import STANDARD_DECK, Rules, Words
from piramides.rooms import commands as room_commands
from piramides.rooms.events import Options
from piramides.rooms.gatherings import commands
from piramides.rules import Deck
from tests.rooms.fakes import World, refused
from tests.rooms.test_erasure import kept

pytestmark = pytest.mark.anyio

SECRET = "s" * 20


@dataclass
class Class:
    world: World
    id: str
    organiser: str

    @classmethod
    async def of(cls, world, *names, size=2, deck=STANDARD_DECK):
        made = await world.rooms.gatherings.create(size, Options(), Rules(), Deck(deck))
        gathering = cls(world, made.id, made.token)
        return gathering, *[await gathering.join(name) for name in names]

    @property
    def service(self):
        return self.world.rooms.gatherings

    async def join(self, name, **more):
        return (await self.service.join(self.id, room_commands.Joining(name=name, **more))).token

    async def state(self, token=None):
        return await self.service.state(self.id, token, Words())

    async def run(self, command, token=None):
        await self.service.run(self.id, token or self.organiser, command)

    async def begin(self):
        await self.service.begin_a_round(self.id, self.organiser)
        return [[one.name for one in table.sitters] for table in (await self.state()).tables]

    async def viewer(self, token):
        return await self.world.rooms.identify((await self.state(token)).room, token)

    async def resign(self, token):
        await self.world.rooms.run(await self.viewer(token), room_commands.Resigning())

    async def standings(self, token=None):
        return {
            one.name: (one.place, one.wins, one.goals)
            for one in (await self.state(token)).standings
        }


@pytest.fixture(autouse=True)
def seated_in_order_of_joining(world):
    world.rng.shuffle = lambda _: None


async def test_winners_meet_winners_and_a_latecomer_gets_a_larger_table(world):
    room, ana, luis, eva, _ = await Class.of(world, "Ana", "Luis", "Eva", "Ben")
    assert await room.begin() == [["Ana", "Luis"], ["Eva", "Ben"]]
    late = await room.join("", picture="fox")
    assert (await room.state(late)).room is None
    await room.resign(luis)
    with refused("round_not_over"):
        await room.begin()
    await room.resign(eva)
    assert await room.standings() == {
        "Ana": (1, 1, 0), "Ben": (1, 1, 0), "Luis": (3, 0, 0), "Eva": (3, 0, 0), "Fox": (3, 0, 0)
    }  # fmt: skip
    assert await room.begin() == [["Ana", "Ben"], ["Luis", "Eva", "Fox"]]
    assert len((await world.rooms.state(await room.viewer(ana))).hand) == 3


async def test_two_on_a_tablet_sit_together_and_a_small_deck_leaves_the_odd_one_a_bot(world):
    room, tablet, _ = await Class.of(world, "Ana", "Eva", deck=STANDARD_DECK[:9])
    for _ in range(2):  # A retry adds nobody.
        await room.run(commands.AddAMember(name="ana", already=1), tablet)
    with refused("device_full"):
        await room.run(commands.AddAMember(name="Ben", already=2), tablet)
    assert await room.begin() == [["Ana", "ana 2"], ["Eva", "Bot"]]
    state = await world.rooms.state(await room.viewer(tablet))
    assert [state.seats[seat].shown.en for seat in state.mine] == ["Ana", "ana 2"]


async def test_the_organiser_has_no_way_to_a_hand_but_their_own(world, rooms):
    room, ana, _, _ = await Class.of(world, "Ana", "Luis", "Eva")
    await room.run(commands.AddAMember(name="Miss", already=0))
    assert await room.begin() == [["Ana", "Luis"], ["Eva", "Miss"]]
    with refused("bad_token"):
        await rooms.identify((await room.state(ana)).room, room.organiser)
    own = await room.viewer(room.organiser)
    await world.clock.advance(300)
    assert not (await rooms.poll(own)).presence.is_host_gone
    for command, code in (
        (room_commands.StopTheGame(), "not_host"),
        (room_commands.OfferASeat(seat=0, secret=SECRET), "organisers_table"),
        (room_commands.VoteForAHost(seat=1), "organisers_table"),
    ):
        with refused(code):
            await rooms.run(own, command)
    for command in (commands.RemoveAMember(member=1), commands.CallTime(round=1)):
        with refused("not_organiser"):
            await room.run(command, ana)
    with refused("not_organiser"):
        await room.service.begin_a_round(room.id, ana)
    assert "taxi" not in repr(await room.state(room.organiser))


async def test_calling_time_ends_tables_as_a_limit_of_rounds_would(world, rooms):
    room, *tokens = await Class.of(world, *"ABCDEF")
    await room.begin()
    viewers = [await room.viewer(token) for token in tokens]
    for first, second in (viewers[0:2], viewers[2:4]):
        await world.move(first, "y3-k3")
        await world.move(second, "r3-t")
    await world.move(viewers[0], "g3-y3")
    await room.run(commands.CallTime(round=1))
    led, level = await world.public(viewers[0]), await world.public(viewers[2])
    assert (led.outcome.winner, led.outcome.reason, led.limit.is_overtime) == (
        0,
        "most_goals",
        False,
    )
    assert (level.status, level.limit.is_overtime) == ("playing", True)
    with refused("game_over"):
        await world.move(viewers[1], "b3-t")
    won = await world.move(viewers[2], "g3-y3")
    assert (won.status, won.outcome.reason, won.legal_moves) == ("over", "most_goals", [])

    await room.service.finish(room.id, room.organiser)
    rooms.registry.loaded.clear()
    assert [(await world.public(one)).status for one in viewers[::2]] == ["over", "over", "closed"]
    assert [name for name, (_, wins, _) in (await room.standings()).items() if wins] == ["A", "C"]
    with refused("door_closed"):
        await room.join("Late")


async def test_a_damaged_table_does_not_hold_up_the_next_round_once_time_is_called(world, rooms):
    room, ana, _ = await Class.of(world, "Ana", "Luis")
    await room.begin()
    table = (await room.state(ana)).room
    world.store.events = [
        (one, "damaged" if one.id == table else body) for one, body in world.store.events
    ]
    rooms.registry.loaded.clear()
    await room.run(commands.CallTime(round=1))
    assert await room.begin() == [["Ana", "Luis"]]
    assert (await rooms.state(await room.viewer(ana))).status == "playing"


async def test_removing_renaming_leaving_and_a_lost_device_reach_the_table(world, rooms):
    room, ana, luis = await Class.of(world, "Ana", "Rude")
    await room.begin()
    hers, his = await room.viewer(ana), await room.viewer(luis)
    hand = (await rooms.state(his)).hand
    await room.run(commands.RemoveAMember(member=1))
    with refused("place_removed"):
        await room.state(luis)
    with refused("bad_token"):
        await rooms.identify(his.room_id, luis)
    assert "Rude" not in repr([await room.state(), await rooms.state(hers)])

    await room.run(commands.RenameAMember(member=1, name="Luis"))
    await room.run(commands.ReadmitAMember(member=1))
    assert ((state := await rooms.state(his)).hand, state.seats[1].name) == (hand, "Luis")
    await room.run(commands.Attend(is_here=False), luis)
    assert (await world.public(hers)).seats[1].kind == "bot"
    await room.run(commands.RenameAMember(member=1, name="Lucho"))

    await room.run(commands.OfferAPlace(member=1, secret=SECRET))
    claim = room_commands.SeatClaim(secret=SECRET, request_id="r" * 20)
    [phone] = {(await room.service.claim(room.id, claim)).token for _ in range(2)}
    with refused("link_used"):
        await room.service.claim(room.id, room_commands.SeatClaim(secret=SECRET))
    with refused("place_moved"):
        await room.state(luis)
    assert (await rooms.state(await room.viewer(phone))).hand == hand
    assert ("reclaimed", 1) in await world.news(hers)
    await room.resign(ana)
    assert (await room.standings())["Lucho"] == (1, 1, 0)

    await rooms.erase_names(his.room_id, phone)
    await room.state()
    assert kept(world, "Ana", "Rude", "Luis", "Lucho") == ["Ana"]


async def test_the_door_the_bound_and_hidden_standings(world):
    room, ana, *_ = await Class.of(world, *map(str, range(199)))
    await room.run(commands.SwitchTheGathering(is_open=False, shows_standings=False))
    with refused("door_closed"):
        await room.join("Late")
    await room.run(commands.SwitchTheGathering(is_open=True))
    assert len({await room.join("Late", request_id="r" * 20) for _ in range(2)}) == 1
    with refused("gathering_full"):
        await room.join("Later")
    seen = [len(await room.standings(token)) for token in (None, ana, room.organiser)]
    assert seen == [0, 0, 200]
    await room.begin()
    await room.resign(ana)
    assert {(one.goals, one.has_won) for one in (await room.state()).tables[0].sitters} == {
        (None, False)
    }


@pytest.mark.parametrize("writes", range(4))
async def test_a_round_that_a_crash_cuts_short_is_finished_by_the_next_look(world, writes):
    room, *tokens = await Class.of(world, *"ABCDEF")
    append, before = world.store.append, len(world.store.events)

    async def fail_later(*given):
        world.store.is_down = len(world.store.events) - before >= writes
        await append(*given)

    world.store.append = fail_later
    with refused("store_failed"):
        await room.begin()
    world.store.append, world.store.is_down = append, False
    world.rooms, other = world.backend(), world.backend()
    if not writes:
        await room.begin()
    await asyncio.gather(room.state(), other.gatherings.state(room.id, None, Words()))
    assert len({(await room.state(token)).room for token in tokens} - {None}) == 3
    assert sum(stream.version == 1 for stream, _ in world.store.events) == 4


async def test_deleting_it_leaves_nothing_and_expiry_waits_for_its_rooms(world):
    room, ana, _ = await Class.of(world, "Ana", "Luis")
    await room.begin()
    await world.clock.advance(1)
    await room.resign(ana)
    await room.begin()
    await world.rooms._purge(retention_days=1e-9)
    assert (await room.state()).round == 2
    with refused("not_organiser"):
        await room.service.delete(room.id, ana)
    await room.service.delete(room.id, room.organiser)
    assert (world.store.events, world.rooms.registry.loaded) == ([], {})
    with refused("no_such_gathering"):
        await room.state()


async def test_a_name_is_erased_from_a_seat_that_a_bot_finished(world, rooms):
    room, ana, _ = await Class.of(world, "Anabel", "Luis")
    await room.begin()
    await room.run(commands.Attend(is_here=False), ana)
    await room.run(commands.RenameAMember(member=0, name="Garcia"))
    await rooms.erase_names(room.id, ana)
    assert kept(world, "Anabel", "Garcia", "Luis") == ["Luis"]


async def test_a_deletion_that_is_cut_short_is_finished_by_the_next_look(world, monkeypatch):
    room, *_ = await Class.of(world, "Ana", "Luis")
    await room.begin()
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "delete", None)
        with pytest.raises(TypeError):
            await room.service.delete(room.id, room.organiser)
    world.rooms = world.backend()
    assert (await world.rooms.summaries({room.id: [room.organiser]})).gatherings == []
    assert world.store.events == []


async def test_a_code_works_only_while_the_door_is_open_and_the_gathering_is_in_use():
    world = World()
    (room,) = await Class.of(world)
    code = (await room.state()).code
    await world.clock.advance(31 * 24 * 60 * 60)
    assert (await room.state()).code is None
    with refused("no_such_code"):
        await world.rooms.find_by_code(code)
    await room.run(commands.SwitchTheGathering(is_open=False))
    with refused("door_closed"):
        await world.rooms.find_by_code(code)
    await room.run(commands.SwitchTheGathering(is_open=True))
    assert await world.rooms.find_by_code(code) == room.id
