import asyncio
import json
import sys
import threading

from piramides.bots import expert
from piramides.bots.kernel import module
from piramides.server.fair_queue import CLIENT
from piramides.server.thinker import ThreadThinker
from tests.hosting import BOT, HUMAN, eventually, refusal

EXPERT = {"kind": "bot", "level": "expert"}


def test_hints_are_for_one_person_or_for_a_room_that_allows_them(serve):
    host = serve(timing={"thinking": 0.05})
    assert refusal(host.pair()[0].do("get_a_hint")) == (403, "hints_off")
    assert refusal(host.room(HUMAN, HUMAN).do("get_a_hint")) == (403, "hints_off")
    assert host.room(HUMAN, BOT).do("get_a_hint").is_success
    ana, luis = host.pair(hints=True, rules={"goals": 1})
    ana.move("y3-k3"), luis.move("r3-t")
    assert refusal(luis.do("get_a_hint")) == (403, "not_your_turn")
    assert ana.do("get_a_hint").json()["turn"]["move"] == "g3-y3:taxi"


def test_with_open_hands_a_hint_is_certain_of_the_rivals_card(serve):
    host = serve(timing={"thinking": 0.01})
    ana, luis = host.pair(hints=True, open_hands=True, rules={"goals": 1})
    ana.move("y3-k3")
    hint = luis.do("get_a_hint").json()
    # Covering the figure and locking its pyramid both block, and the search has no seed.
    message = hint["message"].removesuffix("_by_lock")
    assert (message, hint["card"]) == ("coach.why.blocks_certainly", "taxi")


def test_a_long_search_holds_up_no_other_room(serve, monkeypatch):
    host, finished = serve(), threading.Event()
    search = expert.best_move
    monkeypatch.setattr(expert, "best_move", lambda *given: finished.wait() and search(*given))
    try:
        waiting, other = host.room(EXPERT, HUMAN), host.room(BOT, HUMAN)
        eventually(lambda: other.state()["turns"] == 1)
        assert waiting.state()["turns"] == 0
    finally:
        finished.set()
    eventually(lambda: waiting.state()["turns"] == 1)


def test_a_client_that_asks_for_many_searches_shortens_mostly_its_own():
    async def seconds_given(clients):
        thinker, go = ThreadThinker(searchers=1, seconds=100), threading.Event()

        async def search(client):
            CLIENT.set(client)
            return await thinker.search(lambda seconds: go.wait() and seconds)

        tasks = [asyncio.create_task(search(client)) for client in clients]
        await asyncio.sleep(0)
        go.set()
        return await asyncio.gather(*tasks)

    assert asyncio.run(seconds_given("a")) == [100]
    *greedy, other = asyncio.run(seconds_given("a" * 40 + "b"))
    assert (min(greedy), other) == (10, 50)


def test_without_the_kernel_a_room_with_an_expert_is_refused_with_the_reason(host, monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.setattr(module, "run", module.Wasmtime())
    reply = host.http.post("api/rooms", json={"seats": [HUMAN, EXPERT]})
    assert refusal(reply) == (422, "expert_missing")


def test_a_review_reports_its_progress(host):
    ana, luis = host.pair(rules={"goals": 1})
    ana.move("y3-k3"), luis.move("r3-t"), ana.move("g3-y3")
    reply = host.http.post("ui/review_a_record", content=ana.get("/record").content, timeout=120)
    *progress, result = map(json.loads, reply.text.splitlines())
    assert [line["done"] for line in progress] == [0, 1, 2, 3]
    assert result["chances"][-1] == [1, 0]
    points = [(one["seat"], one["is_mistake"], one["why"]) for one in result["turning_points"]]
    assert (1, True, "blocks") in points
