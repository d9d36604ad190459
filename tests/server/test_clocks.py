import pytest

from tests.hosting import BOT, HUMAN, OPEN, eventually, refusal

DAY = 24 * 60 * 60


def test_an_outage_is_given_back_and_a_timeout_needs_nobody_connected(serve, database):
    host = serve(database, retention_days=1)
    ana = host.room(HUMAN, BOT, turn_seconds=3 * DAY)
    deadline = ana.state()["deadline"]
    assert deadline == pytest.approx(host.settings.clock.now() + 3 * DAY, abs=60)
    host.stop()
    host.skip(5 * DAY)
    host.start()
    watcher = ana.spectator()
    eventually(lambda: watcher.state()["deadline"] != deadline)
    assert watcher.state()["deadline"] == pytest.approx(deadline + 5 * DAY, abs=60)
    host.restart()
    host.http.get("healthz").raise_for_status()
    assert host.rooms == {}
    host.skip(3 * DAY)
    eventually(lambda: host.rooms and len(host.game(ana.id).history) == 2)
    assert [turn["timed_out"] for turn in watcher.state()["moves"]] == [True, False]


@pytest.mark.parametrize("seconds", [4, 14 * DAY + 1, 5.5, "60", True])
def test_a_clock_out_of_range_is_refused_by_name(host, seconds):
    reply = host.http.post("api/rooms", json={"seats": [HUMAN, BOT], "turn_seconds": seconds})
    assert reply.status_code == 422
    assert "turn_seconds" in reply.json()["message"]


def test_real_pyramids_have_no_clock_and_no_resigning(host):
    body = {"seats": [HUMAN, HUMAN], "cards_only": True, "turn_seconds": 60}
    assert refusal(host.http.post("api/rooms", json=body)) == (422, "no_clock_with_cards_only")
    assert refusal(host.pair(cards_only=True)[0].resign()) == (409, "cards_only")


def test_resigning(host):
    ana = host.room(HUMAN, OPEN)
    assert refusal(ana.resign()) == (403, "not_started")
    luis = ana.joined_by("Luis")
    assert refusal(ana.spectator().resign()) == (401, "bad_token")
    state = luis.resign().json()
    assert (state["status"], state["turn"], state["deadline"]) == ("over", None, None)
    assert state["outcome"] == {"winner": 0, "reason": "resigned"}
    host.restart()
    assert (ana.state()["outcome"], ana.state()["legal_moves"]) == (state["outcome"], [])
    assert ana.listing()["found"][0]["ending"]["winner"] == 0

    shared = host.room(HUMAN, HUMAN)
    assert refusal(shared.resign()) == (422, "which_seat")
    assert shared.resign(seat=0).json()["outcome"]["winner"] == 1


def test_the_cookie_keeps_the_latest_seats_and_opens_no_room(host):
    ana, _ = host.pair(turn_seconds=DAY)
    seats = {f"{number:022}": "t" * 64 for number in range(45)} | {ana.id: ana.token, "a;b": "c"}
    for room, token in seats.items():
        reply = host.http.post("seats/exchange", json={"tokens": {room: token}})
    assert len(cookie := reply.headers["set-cookie"]) < 4096
    assert "HttpOnly" in cookie
    assert reply.headers["cache-control"] == "no-store"
    kept = host.http.post("seats/exchange", json={"tokens": {}}).json()["tokens"]
    assert [*kept] == [*seats][6:-1]
    assert host.http.get(f"api/rooms/{ana.id}", headers={"cookie": cookie}).json()["hand"] == []
