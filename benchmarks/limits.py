"""What refusals and long games cost. Linux only."""

import contextlib
import http.client
import resource
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from benchmarks import hostile
from benchmarks.crowd import ENDLESS_ROUND, family, process
from piramides import Exchange, Game, Player, Record

MEMORY_CAP = 2 * 1024**3
"""On the address space of this process and of the server's."""


def status_of_posting(url: str, route: str, body: bytes, headers: dict[str, str]) -> int:
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("POST", route, body, headers)
        reply = connection.getresponse()
        reply.read()
        return reply.status


def kilobytes(server: psutil.Process, field: str) -> int:
    texts = (Path(f"/proc/{one.pid}/status").read_text() for one in family(server))
    return sum(int(text.partition(f"{field}:")[2].split()[0]) for text in texts)


def processor_seconds(server: psutil.Process) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in family(server))


def measure_refusals(url: str, server: psutil.Process) -> None:
    print("Refusals, in the server and its worker together. Targets: 0.2 s and 50 MB")
    status_of_posting(url, "/ui/read_a_deck", hostile.workbook_with("", b"?!", b""), {})  # Imports.
    status_of_posting(url, "/ui/replay_a_record", b"{}", {})  # Starts the long jobs' worker.
    for number, (name, route, body) in enumerate(hostile.bodies(), start=2):
        for one in family(server):
            Path(f"/proc/{one.pid}/clear_refs").write_text("5")  # Resets the peak.
        memory, seconds = kilobytes(server, "VmRSS"), processor_seconds(server)
        status = status_of_posting(url, route, body, {"X-Forwarded-For": f"192.0.2.{number}"})
        seconds, memory = processor_seconds(server) - seconds, kilobytes(server, "VmHWM") - memory
        print(f"  {route:21}{name:29}{status} {seconds:5.2f} s {memory / 1000:4.0f} MB")


def long_game(moves: int, exchanging: bool) -> Game:
    game = Game.new(seed=0)
    for move in islice(cycle(ENDLESS_ROUND), moves):
        game = game.play(Exchange(game.hands[game.turn][0].id) if exchanging else move)
    return game


def least_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure_long_games() -> None:
    for kind in ("moves", "exchanges"):
        loads, take_backs = [], []
        for length in (2000, 20_000):
            game = long_game(length, exchanging=kind == "exchanges")
            text = Record((Player(), Player()), game).to_json()
            take_backs.append(least_seconds(partial(game.rewound, length - 2)))
            del game  # Or the collector would walk it too, while the record loads.
            loads.append(least_seconds(partial(Record.from_json, text)))
        for name, (short, long) in (("Loading", loads), ("A take-back", take_backs)):
            print(
                f"{name} at 2,000 and 20,000 {kind}: {short * 1000:.1f} and {long * 1000:.1f} ms "
                f"({long / short:.1f}x). Target: 12x"
            )


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    measure_long_games()
    # Not in /tmp, which may be memory and so make durability free.
    with (
        tempfile.TemporaryDirectory(dir=".") as folder,
        process("piramides", "serve", "--port", "0", "--data-dir", folder) as (url, server),
    ):
        measure_refusals(url, server)


if __name__ == "__main__":
    main()
