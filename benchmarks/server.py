"""One server process under load, beside another revision's if one is named. All on loopback."""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import aiohttp
import psutil

from benchmarks import cluster, neighbours, revisions
from benchmarks.crowd import (
    Pair,
    family,
    new_client,
    p99_at_a_move_a_second,
    post,
    process,
    session,
)
from benchmarks.revisions import Revision

PAGE = {"page": True, "changes": True}
JSON = {"Content-Type": "application/json"}
ROOM_COUNTS = (250, 500)
ROOMS_BESIDE_A_NEIGHBOUR = 100
MASTER_TABLES = 4
PEAK_CLIENTS = 50
PEAK_SECONDS = 5
ROUNDS = 7
LONG_GAME = 19_850


@dataclass(frozen=True)
class Side:
    """A running server, and a client for it."""

    name: str
    url: str
    server: psutil.Process
    http: aiohttp.ClientSession

    def processor_ms(self) -> float:
        return 1000 * sum(self.server.cpu_times()[:2])


@dataclass(frozen=True)
class Plan:
    revisions: list[Revision | None]
    """None is this checkout, which comes first."""
    seconds: int

    @asynccontextmanager
    async def side(self, revision: Revision | None, *options: str) -> AsyncIterator[Side]:
        # Not in /tmp, which may be memory and so make durability free.
        with tempfile.TemporaryDirectory(dir=".") as folder:
            command = ("piramides", "serve", "--port", "0", "--data-dir", folder, *options)
            with process(*command, revision=revision) as (url, server):
                async with session(url) as http:
                    yield Side(revision.name if revision else "this", url, server, http)


async def ms_a_move(side: Side, pairs: Sequence[Pair], moves: int) -> float:
    """Measure the server's processor time for a move that shares its commit with no other."""
    before = side.processor_ms()
    for _ in range(moves):
        for pair in pairs:
            await pair.move()
    return (side.processor_ms() - before) / (moves * len(pairs))


async def measure_moves(plan: Plan) -> None:
    """The sides take turns, so that a slow spell of the machine falls on both."""
    async with AsyncExitStack() as stack:
        sides = [await stack.enter_async_context(plan.side(one)) for one in plan.revisions]
        tables = {side: [await Pair.seated(side.http) for _ in range(20)] for side in sides}
        times: dict[Side, list[float]] = {side: [] for side in sides}
        for side in sides:
            await ms_a_move(side, tables[side], 20)  # A state holds the last 20 turns.
        for side in sides * ROUNDS:
            times[side].append(await ms_a_move(side, tables[side], 16))
        medians = [statistics.median(times[side]) for side in sides]
        for side, median in zip(sides, medians, strict=True):
            print(f"{side.name}: a move alone, with its two pushes, takes {median:.2f} ms")
        if len(sides) > 1:
            print(f"  {medians[0] / medians[1]:.2f}x. Target: 0.5x")
        for name, hello in (("program", None), ("page", PAGE)):
            pair = await Pair.seated(sides[0].http, hello=hello)
            await ms_a_move(sides[0], [pair], 20)
            pair.pushed_bytes = 0
            ms = await ms_a_move(sides[0], [pair], 500)
            print(
                f"this: a push to a {name} is {pair.pushed_bytes / 1000:.0f} B; {ms:.2f} ms a move"
            )


async def measure_long_games(plan: Plan) -> None:
    async with plan.side(None, "--limit-factor", "10") as side:
        for cards_only in (False, True):
            pairs = [await Pair.seated(side.http, cards_only=cards_only)]
            early = await ms_a_move(side, pairs, 300)
            await ms_a_move(side, pairs, LONG_GAME - 600)
            late = await ms_a_move(side, pairs, 300)
            kind = "cards only" if cards_only else "a table"
            print(f"this: {kind}, {early:.2f} ms a move at first and {late:.2f} at {LONG_GAME:,}")


async def peak_rate(clients: Sequence[Callable[[], Awaitable[object]]]) -> float:
    start = time.perf_counter()

    async def hurry(request: Callable[[], Awaitable[object]]) -> int:
        done = 0
        while time.perf_counter() < start + PEAK_SECONDS:
            await request()
            done += 1
        return done

    return sum(await asyncio.gather(*map(hurry, clients))) / (time.perf_counter() - start)


async def measure_crowds(plan: Plan) -> None:
    for revision in plan.revisions:
        async with plan.side(revision) as side:
            pairs: list[Pair] = []
            print(f"{side.name}: {side.server.memory_info().rss / 1e6:.0f} MB with no rooms")
            for rooms in ROOM_COUNTS:
                pairs += [await Pair.seated(side.http) for _ in range(rooms - len(pairs))]
                before = side.processor_ms()
                p99 = await p99_at_a_move_a_second(pairs, plan.seconds)
                ms = (side.processor_ms() - before) / (rooms * plan.seconds)
                print(f"  {rooms} rooms: p99 {p99:.1f} ms. Target: 100. {ms:.2f} ms a move")
            print(f"  {side.server.memory_info().rss / 1e6:.0f} MB with those")
            peak = await peak_rate([pair.move for pair in pairs[:PEAK_CLIENTS]])
            print(f"  At most {peak:,.0f} moves a second")
            await asyncio.gather(*(pair.close() for pair in pairs))
    with (
        tempfile.TemporaryDirectory(dir=".") as folder,
        process("benchmarks.bare_route", f"{folder}/bare.sqlite") as (url, _),
    ):
        async with session(url) as http:
            insert = partial(post, http, "/moves", {"version": 1, "move": "r3-g3"}, JSON)
            print(f"A bare route: {await peak_rate([insert] * PEAK_CLIENTS):,.0f} a second")


@asynccontextmanager
async def beside_masters(side: Side) -> AsyncIterator[None]:
    masters = {"seats": [{"kind": "bot", "level": "master"}] * 2}
    made = [
        await post(side.http, "/api/rooms", masters, new_client()) for _ in range(MASTER_TABLES)
    ]
    yield
    for room in made:
        async with side.http.get(f"/api/rooms/{room['id']}") as reply:
            assert (await reply.json())["turns"] > 1


async def measure_neighbours(plan: Plan) -> None:
    for revision in plan.revisions:
        async with plan.side(revision) as side:
            pairs = [await Pair.seated(side.http) for _ in range(ROOMS_BESIDE_A_NEIGHBOUR)]
            quiet = await p99_at_a_move_a_second(pairs, plan.seconds)
            print(f"{side.name}: {len(pairs)} rooms, p99 {quiet:.1f} ms when quiet. Target: 2x")
            loud = {"a client that moves with no pause": neighbours.move_with_no_pause}
            if not revision:  # The page's routes differ between revisions.
                loud["a client that sends hostile bodies"] = neighbours.send_hostile_bodies
            blocks = {name: neighbours.beside(work, side.url) for name, work in loud.items()}
            for name, block in (blocks | {"four thinking masters": beside_masters(side)}).items():
                async with block:
                    p99 = await p99_at_a_move_a_second(pairs, plan.seconds)
                print(f"  {p99:.1f} ms ({p99 / quiet:.1f}x) beside {name}")
            await asyncio.gather(*(pair.close() for pair in pairs))


async def measure_postgresql(plan: Plan) -> None:
    """Load one of two servers, so that the other shows what it costs to hear of every move."""
    with cluster.postgresql(cluster.program("initdb")) as place:
        option = ("--database", f"postgresql://tester@/postgres?host={place}")
        database = psutil.Process(int(Path(place, "data/postmaster.pid").read_text().split()[0]))
        async with plan.side(None, *option) as side, plan.side(None, *option) as other:
            pairs = [await Pair.seated(side.http, hello=PAGE) for _ in range(ROOM_COUNTS[0])]

            def spent() -> list[float]:
                in_database = 1000 * sum(sum(one.cpu_times()[:4]) for one in family(database))
                return [side.processor_ms(), other.processor_ms(), in_database]

            before, p99 = spent(), await p99_at_a_move_a_second(pairs, plan.seconds)
            moves = len(pairs) * plan.seconds
            ms = [(now - then) / moves for now, then in zip(spent(), before, strict=True)]
            print(f"PostgreSQL, {len(pairs)} rooms of pages: p99 {p99:.1f} ms. A move takes")
            print(
                f"  {ms[0]:.2f} ms here, {ms[1]:.3f} in another server, {ms[2]:.2f} in the database"
            )
            await asyncio.gather(*(pair.close() for pair in pairs))


PARTS = {
    "moves": measure_moves,
    "crowds": measure_crowds,
    "neighbours": measure_neighbours,
    "postgresql": measure_postgresql,
    "long": measure_long_games,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    revisions.add_option(parser)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seconds", type=int, default=30, help="for each figure of delay")
    options = parser.parse_args()
    gc.disable()  # The crowd's own pauses are not the server's.
    with ExitStack() as stack:
        sides: list[Revision | None] = [None]
        if options.against:
            sides.append(stack.enter_context(revisions.installed(options.against)))
        for part in options.only:
            asyncio.run(PARTS[part](Plan(sides, options.seconds)))


if __name__ == "__main__":
    main()
