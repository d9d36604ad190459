import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest

from tests.hosting import ENDLESS_ROUND, HUMAN, Device, eventually
from tests.processes import running

KILLS = 50 if os.environ.get("PIRAMIDES_TEST_ALL") else 3
CLIENTS = 6


@pytest.mark.slow
def test_sigkill_under_load_loses_no_acknowledged_move():
    rng, acknowledged, rooms = random.Random(1), {}, []

    def move_until_killed(room):
        turns = acknowledged[room.id]
        try:
            while True:
                turns = (
                    room.move(ENDLESS_ROUND[turns % 4], turns + 1)
                    .raise_for_status()
                    .json()["turns"]
                )
                acknowledged[room.id] = turns
        except httpx.TransportError:
            return

    for kill in range(KILLS + 1):
        with (
            running("serve", "--port", 0) as server,
            httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
        ):
            for room in rooms if kill == KILLS else rooms[-CLIENTS:]:
                turns = replace(room, http=http).state()["turns"]
                # One more may have been stored and not yet acknowledged.
                assert turns - acknowledged[room.id] in (0, 1)
                acknowledged[room.id] = turns
            made = http.post("api/rooms", json={"seats": [HUMAN, HUMAN]}).json()
            rooms.append(Device(http, **made))
            acknowledged[made["id"]] = 0
            if kill < KILLS:
                with ThreadPoolExecutor(CLIENTS) as pool:
                    busy = [replace(room, http=http) for room in rooms[-CLIENTS:]]
                    clients = pool.map(move_until_killed, busy)
                    try:
                        eventually(lambda: acknowledged[rooms[-1].id] > 2)
                        time.sleep(rng.uniform(0, 0.2))
                    finally:
                        server.kill()
                    list(clients)
