"""One client cannot spoil another's game, and a class behind one address is never refused."""

import asyncio
import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from piramides import GameError
from piramides.server.fair_queue import CLIENT, FairQueue
from piramides.server.jobs import JobPool
from piramides.server.rate_limits import Pace, RateLimit
from piramides.server.settings import Limits
from tests.hosting import ENDLESS_ROUND, HUMAN, OPEN, eventually, refusal
from tests.rooms.fakes import refused, settle

RECORD = (Path(__file__).parents[1] / "data" / "record-v1.json").read_bytes()
CLASS = 35


def test_clients_take_turns_and_one_that_leaves_frees_its_place():
    async def order_served():
        queue, served, go = FairQueue(1), [], asyncio.Event()

        async def job(client):
            CLIENT.set(client)
            async with queue.slot():
                await go.wait()
                served.append(client)

        tasks = [asyncio.create_task(job(client)) for client in "aaaaabbc"]
        await settle()
        tasks[0].cancel(), tasks[2].cancel()
        go.set()
        await asyncio.wait(tasks)
        return "".join(served)

    assert asyncio.run(order_served()) == "bcabaa"


def test_a_job_runs_in_another_process_and_a_crash_or_a_hang_costs_only_that_job():
    async def run_jobs(jobs):
        assert await jobs.run(os.getpid) != os.getpid()
        for bad_job in (partial(os._exit, 1), partial(time.sleep, 999)):
            with refused("job_failed"):
                await jobs.run(bad_job)
        assert await jobs.run(partial(abs, -1)) == 1

    jobs = JobPool(1, seconds=1)
    asyncio.run(run_jobs(jobs))
    jobs.close()


def endless_job(*_):
    Path("started").touch()
    time.sleep(999)


def test_a_job_stops_when_its_client_leaves(serve, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr("piramides.app.printing.pdf", endless_job)
    host = serve()
    with socket.create_connection(("127.0.0.1", host.port)) as leaver:
        leaver.sendall(
            b"POST /ui/print_and_play HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n{}"
        )
        eventually(Path("started").exists, 60)
    assert len(host.http.post("ui/replay_a_record", content=RECORD).json()["seats"]) == 3


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"seats": [], "deck": [{}] * 100_000}, "too_many_values"),
        (
            {"seats": [HUMAN] * 2, "deck": [{"id": "a", "frame": "red", "figure": []}] * 201},
            "in_field",
        ),
        ({"seats": [HUMAN] * 6}, "player_count"),
        ({"seats": [HUMAN | {"name": "x" * 400_000}]}, "field_too_long"),
        ({"seats": [HUMAN] * 2, "rules": {"x" * 400_000: 1}}, "field_unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_huge_body_gets_a_short_refusal(host, body, code):
    reply = host.http.post("api/rooms", content=json.dumps(body, separators=",:"))
    assert (refusal(reply), len(reply.content) < 300) == ((422, code), True)


def test_headers_are_bounded_but_a_large_cookie_and_a_large_body_are_not_refused(host):
    assert host.http.get("healthz", headers={"Cookie": "x" * 30_000}).is_success
    assert refusal(host.http.post("api/rooms", content=b" " * 500_000)) == (422, "body_not_json")
    with socket.create_connection(("127.0.0.1", host.port), 20) as client:
        client.sendall((b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 70_000)[:65_536])
        assert client.recv(100).startswith(b"HTTP/1.1 431")


def test_a_client_that_has_uploaded_too_much_can_still_move(serve):
    host = serve(limits=Limits(uploaded_bytes_per_minute=100_000))
    ana, _ = host.pair()
    assert refusal(host.http.post("api/rooms", content=b" " * 200_000)) == (429, "too_often")
    assert ana.move("r3-t").is_success


def test_a_class_with_a_typo_each_finds_its_room_but_guessing_runs_out(host):
    code = host.room(HUMAN, OPEN).state()["code"]

    def ask(code):
        return host.http.post("ui/find_by_code", json={"code": code}).status_code

    with ThreadPoolExecutor(CLASS) as phones:
        assert set(phones.map(ask, ["typo"] * CLASS + [code] * CLASS)) == {200, 404}
        assert [*phones.map(ask, ["guess"] * 300)].count(429) > 100


def test_a_class_can_open_its_replays_at_once(host):
    with ThreadPoolExecutor(CLASS) as phones:
        replies = phones.map(
            lambda _: host.http.post("ui/replay_a_record", content=RECORD), range(CLASS)
        )
    assert {reply.status_code for reply in replies} == {200}


def test_one_ipv6_network_is_one_client(serve):
    host = serve(limits=Limits(wrong_codes_per_half_hour=1))
    replies = [
        host.http.post("ui/find_by_code", json={"code": "1"}, headers={"X-Forwarded-For": address})
        for address in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    ]
    assert [reply.status_code for reply in replies] == [404, 429, 404]


def test_a_limit_refills_by_its_own_clock_whatever_the_time_of_day(monkeypatch):
    now = [0]
    limit = RateLimit(2, 60, clock=lambda: now[0])
    limit.take("ana"), limit.take("ana"), limit.take("luis")
    with pytest.raises(GameError, match="Try again in 30 s"):
        limit.take("ana")
    monkeypatch.setattr(time, "time", lambda: 0)
    now[0] = 30
    limit.take("ana")


def test_a_hasty_client_waits_its_turn_and_holds_up_nobody_else():
    pace = Pace(per_second=2, burst_seconds=1, clock=lambda: 0)
    assert pace.delay("luis") == 0
    assert [pace.delay("ana") for _ in range(13)] == [0, 0, *(n / 2 for n in range(11))]
    with refused("too_often"):
        pace.delay("ana")
    assert pace.delay("luis") == 0


def test_a_client_that_is_alone_goes_three_times_as_fast():
    pace = Pace(per_second=1, burst_seconds=0, clock=lambda: 0)
    assert [pace.delay("school") for _ in range(4)][-1] == pytest.approx(1)


def test_moves_are_paced(serve, monkeypatch):
    monkeypatch.setattr("piramides.server.rate_limits._LONGEST_WAIT", 0)
    monkeypatch.setattr("piramides.server.guards._SECONDS_BEFORE_REFUSING", 0)
    both = serve(limits=Limits(requests_per_second=1)).room(HUMAN, HUMAN)
    replies = (both.move(move, n) for n, move in enumerate(ENDLESS_ROUND * 50, start=1))
    assert refusal(next(one for one in replies if one.is_error)) == (429, "too_often")
