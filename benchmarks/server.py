"""One server process under load, beside a bare FastAPI route. All on loopback."""

import asyncio
import gc
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import aiohttp
import psutil

from benchmarks.crowd import Pair, p99_at_a_move_a_second, post, process, session

ROOM_COUNTS = (250, 500)
SECONDS = 60
EXPERT_TABLES = 4
PEAK_CLIENTS = 50
PEAK_SECONDS = 8


async def peak_rate(clients: Sequence[Callable[[], Awaitable[object]]]) -> float:
    start = time.perf_counter()

    async def hurry(request: Callable[[], Awaitable[object]]) -> int:
        done = 0
        while time.perf_counter() < start + PEAK_SECONDS:
            await request()
            done += 1
        return done

    return sum(await asyncio.gather(*map(hurry, clients))) / (time.perf_counter() - start)


async def cpu_per_move(pairs: Sequence[Pair], server: psutil.Process, turn: int) -> float:
    """Measure the server's processor time for a move, in ms, over ten turns around that one."""

    async def advance(pair: Pair, to: int) -> None:
        while pair.turns < to:
            await pair.move()

    await asyncio.gather(*(advance(pair, turn - 5) for pair in pairs))
    before = sum(server.cpu_times()[:2])
    for pair in pairs:
        await advance(pair, turn + 5)
    return (sum(server.cpu_times()[:2]) - before) / (10 * len(pairs)) * 1000


async def beside_thinking_experts(http: aiohttp.ClientSession, pairs: Sequence[Pair]) -> None:
    experts = {"seats": [{"kind": "bot", "level": "expert"}] * 2}
    tables = [post(http, "/api/rooms", experts) for _ in range(EXPERT_TABLES)]
    p99, *made = await asyncio.gather(p99_at_a_move_a_second(pairs, 6), *tables)
    print(f"{len(pairs)} rooms while the first expert loads: p99 {p99:.1f} ms")
    p99 = await p99_at_a_move_a_second(pairs, SECONDS // 2)
    turns = 0
    for room in made:
        turns += (await post(http, f"/ui/stop_the_game?room={room['id']}", {}, room["token"]))[
            "turns"
        ]
    print(f"{len(pairs)} rooms beside {turns} experts' moves: p99 {p99:.1f} ms. Target: 100")


async def measure(folder: str) -> None:
    with process("piramides", "serve", "--port", "0", "--data-dir", folder) as (url, server):
        async with session(url) as http:
            pairs: list[Pair] = []
            for rooms in ROOM_COUNTS:
                pairs += [await Pair.seated(http) for _ in range(rooms - len(pairs))]
                p99 = await p99_at_a_move_a_second(pairs, SECONDS)
                print(f"{rooms} rooms, {2 * rooms} sockets: p99 {p99:.1f} ms. Target: 150")
            print(f"Memory: {server.memory_info().rss / 1e6:.0f} MB. Target: 500")
            ours = await peak_rate([pair.move for pair in pairs[:PEAK_CLIENTS]])
            await beside_thinking_experts(http, pairs[-100:])
            fresh = [await Pair.seated(http) for _ in range(30)]
            early, late = [await cpu_per_move(fresh, server, turn) for turn in (10, 1000)]
            print(
                f"A move costs {early:.2f} ms at turn 10 and {late:.2f} at turn 1,000. Target: 2x"
            )
    with process("benchmarks.bare_route", f"{folder}/bare.sqlite") as (url, _):
        async with session(url) as http:
            insert = partial(post, http, "/moves", {"version": 1, "move": "r3-g3"})
            bare = await peak_rate([insert] * PEAK_CLIENTS)
    print(
        f"Peak: {ours:,.0f} moves a second; bare route {bare:,.0f} "
        f"({ours / bare:.2f}x). Target: 0.25x"
    )


def main() -> None:
    gc.disable()  # The crowd's own pauses are not the server's.
    # Not in /tmp, which may be memory and so make durability free.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    main()
