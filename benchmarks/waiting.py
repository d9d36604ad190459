"""What games over days cost a server while they wait: two servers, idle side by side."""

import argparse
import asyncio
import random
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import httpx

from benchmarks.cluster import free_port
from benchmarks.crowd import process
from piramides import STANDARD_DECK, Rules
from piramides.rooms import tokens
from piramides.rooms.deal import deal
from piramides.rooms.events import Options, Seat
from piramides.rooms.fold import room_from_events
from piramides.server.settings import Limits
from piramides.server.storage.store import SqlStore

COUNTS = (1000, 10_000)
SECONDS_TO_SETTLE = 5


async def fill(database: str, count: int) -> None:
    rng, options = random.Random(count), Options(turn_seconds=3 * 24 * 60 * 60)
    created = deal([Seat(key="a"), Seat(key="b")], "a", options, Rules(), STANDARD_DECK, rng)
    created = created.model_copy(update={"at": time.time()})
    rooms = [room_from_events(tokens.new_room_id(rng), [created]) for _ in range(count)]
    with closing(SqlStore(database, Limits(store_seconds=600).times(10))) as store:
        await asyncio.gather(*(store.append(room, created) for room in rooms))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory(dir=".") as folder, ExitStack() as stack:
        servers, ports = [], [free_port() for _ in COUNTS]
        for count, port in zip(COUNTS, ports, strict=True):
            asyncio.run(fill(database := f"sqlite:///{Path(folder, str(count)).resolve()}", count))
            options = "--port", "0", "--database", database, "--metrics-port", str(port)
            servers.append(stack.enter_context(process("piramides", "serve", *options))[1])
        time.sleep(SECONDS_TO_SETTLE)
        before = [sum(server.cpu_times()[:2]) for server in servers]
        time.sleep(seconds)
        used = [sum(one.cpu_times()[:2]) - was for one, was in zip(servers, before, strict=True)]
        for count, server, port, time_used in zip(COUNTS, servers, ports, used, strict=True):
            metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
            [rooms] = (line for line in metrics.splitlines() if line.startswith("piramides_rooms"))
            memory = server.memory_info().rss / 1e6
            print(
                f"{count:,}: {1000 * time_used / seconds:.1f} ms a second, {memory:.0f} MB, {rooms}"
            )
        print(f"{used[1] / used[0]:.2f}x. Target: at most 2x")


if __name__ == "__main__":
    main()
