"""What starting a round costs a server, and what it does to the other rooms."""

import argparse
import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable

from benchmarks.crowd import Pair, new_client, p99_at_a_move_a_second, post
from benchmarks.server import Plan, Side

SIZES = (20, 200)
ROUNDS = 7
OTHER_ROOMS = 100
SECONDS_BETWEEN_ROUNDS = 4


async def gathered(side: Side, people: int) -> Callable[[], Awaitable[tuple[float, float]]]:
    """Return the function that plays a round, and gives its start's processor time and delay."""
    client = new_client()
    made = await post(side.http, "/api/gatherings", {"table_size": 2}, client)
    path, token = f"/api/gatherings/{made['id']}", made["token"]
    for number in range(people):
        await post(side.http, f"{path}/join", {"name": f"Pupil {number}"}, client)

    async def play_a_round() -> tuple[float, float]:
        used, began = side.processor_ms(), time.perf_counter()
        state = await post(side.http, f"{path}/rounds", {}, client, token)
        cost = side.processor_ms() - used, 1000 * (time.perf_counter() - began)
        for name, body in (("call_time", {"round": state["round"]}), ("finish_the_gathering", {})):
            await post(side.http, f"/ui/{name}?room={made['id']}", body, client, token)
        return cost

    return play_a_round


async def measure(seconds: int) -> None:
    async with Plan([None], seconds).side(None) as side:
        small, large = [await gathered(side, people) for people in SIZES]
        costs = [(await small(), await large()) for _ in range(ROUNDS)]
        medians = [
            [statistics.median(c[size][kind] for c in costs) for kind in (0, 1)] for size in (0, 1)
        ]
        for people, (used, delay) in zip(SIZES, medians, strict=True):
            print(
                f"A round for {people}: {used:.0f} ms of processor time, and {delay:.0f} ms in all"
            )
        print(f"  {medians[1][0] / medians[0][0]:.1f}x. Target: at most 12x")

        async def keep_starting_rounds() -> None:
            while True:
                await large()
                await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)

        pairs = [await Pair.seated(side.http) for _ in range(OTHER_ROOMS)]
        quiet = await p99_at_a_move_a_second(pairs, seconds)
        rounds = asyncio.create_task(keep_starting_rounds())
        busy = await p99_at_a_move_a_second(pairs, seconds)
        assert rounds.cancel()
        print(
            f"p99 of {OTHER_ROOMS} rooms: {quiet:.0f} ms when quiet, {busy:.0f} beside such rounds"
        )
        print(f"  {busy / quiet:.1f}x. Target: at most 2x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20)
    asyncio.run(measure(parser.parse_args().seconds))


if __name__ == "__main__":
    main()
