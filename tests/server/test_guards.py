import socket
from dataclasses import replace
from itertools import cycle

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from piramides.server.settings import Limits
from tests.hosting import ENDLESS_ROUND, HUMAN, OPEN, eventually, heard, refusal

ROOM = {"seats": [HUMAN, OPEN]}


def test_a_body_has_a_size_limit_whether_or_not_it_says_its_length(host):
    assert refusal(host.http.post("api/rooms", content=b" " * 600_000)) == (413, "body_too_large")
    chunks = (b" " * 100_000 for _ in range(6))
    assert refusal(host.http.post("api/rooms", content=chunks)) == (413, "body_too_large")
    assert refusal(host.http.post("ui/replay_a_record", content=b" " * 600_000)) == (
        422,
        "file_empty",
    )


def test_a_socket_refuses_a_large_message_a_bad_hello_and_a_bad_token(host):
    ana = host.room(HUMAN, OPEN)
    with ana.socket() as large:
        large.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            large.recv(10)
    with ana.socket() as garbled, ana.socket() as forged:
        garbled.send(b"\xff")
        assert replace(ana, token="wrong").hello(forged)["code"] == "bad_token"
        assert heard(garbled)["code"] == "bad_hello"


def test_a_socket_refuses_silence(serve):
    with serve(limits=Limits(hello_seconds=0.5)).room(HUMAN, OPEN).socket() as silent:
        assert heard(silent)["code"] == "bad_hello"


def test_rooms_are_limited_for_each_client(serve):
    host = serve(limits=Limits(rooms_per_hour=2))
    replies = [host.http.post("api/rooms", json=ROOM) for _ in range(3)]
    assert refusal(replies[2]) == (429, "too_often")
    assert 0 < int(replies[2].headers["Retry-After"]) <= 3600
    assert host.http.post(
        "api/rooms", json=ROOM, headers={"X-Forwarded-For": "192.0.2.1"}
    ).is_success


def test_only_failed_joins_and_wrong_codes_count_toward_their_limits(serve):
    host = serve(limits=Limits(failed_joins_per_minute=2, wrong_codes_per_half_hour=2))
    room = host.room(*[OPEN] * 4)
    guesses = [room.state()["code"]] * 3 + ["no"] * 2 + [room.state()["code"]]
    replies = [
        host.http.post("ui/find_by_code", json={"code": code}).status_code for code in guesses
    ]
    assert replies == [200, 200, 200, 404, 404, 429]
    assert [room.join().status_code for _ in range(7)] == [200] * 4 + [409, 409, 429]


def test_sockets_are_limited_and_a_closed_one_makes_room(serve):
    host = serve(limits=Limits(sockets=1))
    ana = host.room(HUMAN, OPEN)
    with ana.socket() as first:
        ana.hello(first)
        with ana.socket() as second:
            assert heard(second)["code"] == "too_many_sockets"
    eventually(lambda: not host.rooms[ana.id].subscribers)
    with ana.socket() as third:
        assert ana.hello(third)["type"] == "state"


@pytest.mark.slow
def test_a_slow_reader_is_dropped_and_holds_nobody_up(serve):
    host = serve(limits=Limits(unread_pushes=5))
    both = host.room(HUMAN, HUMAN)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", host.port))
    with both.socket(sock=narrow, max_queue=1, close_timeout=0) as slow, both.socket() as quick:
        both.hello(slow), both.hello(quick)
        moves = cycle(ENDLESS_ROUND)
        for version in range(1, 5000):
            both.move(next(moves), version).raise_for_status()
            assert heard(quick)["state"]["version"] == version + 1
            if len(host.rooms[both.id].subscribers) == 1:
                return
    pytest.fail("it was never dropped")


def test_a_room_has_a_length_limit_but_can_still_be_stopped(serve):
    both = serve(limits=Limits(events_per_room=2)).room(HUMAN, HUMAN)
    both.move("r3-t")
    assert refusal(both.move("g3-t")) == (429, "room_too_long")
    assert both.do("stop_the_game").json()["status"] == "closed"


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_can_neither_write_nor_listen(host, origin):
    reply = host.http.post("api/rooms", json=ROOM, headers={"Origin": origin})
    assert refusal(reply) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), host.room(HUMAN, OPEN).socket(origin=origin):
        pass


def test_the_public_url_is_not_foreign(serve):
    host = serve(public_url="https://example.org/x/")
    assert host.http.post(
        "api/rooms", json=ROOM, headers={"Origin": "https://example.org"}
    ).is_success


def test_the_page_has_a_strict_policy_and_a_hand_is_never_cached(host):
    policy = host.http.get("").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert host.pair()[0].get().headers["Cache-Control"] == "no-store"


@pytest.fixture
def second_address(monkeypatch):
    """Another loopback address plays the local network."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    monkeypatch.setattr("piramides.server.network.lan_addresses", lambda: ["127.0.0.2"])


@pytest.mark.usefixtures("second_address")
def test_only_this_computer_opens_the_server_to_phones_and_with_no_restart(serve):
    switches = []
    host = serve(on_switch=switches.append, owner_secret="hush")
    host.http.headers["X-Piramides-Owner"] = "hush"
    lan = f"http://127.0.0.2:{host.port}/"
    behind_a_bare_proxy = [{"X-Piramides-Owner": ""}, {"X-Piramides-Owner": "a guess"}]
    for headers in (*behind_a_bare_proxy, {"X-Forwarded-For": "192.0.2.1"}, {"Host": "x.org"}):
        assert refusal(
            host.http.post("ui/switch_the_network", json={"is_open": True}, headers=headers)
        ) == (403, "only_this_computer")
    with pytest.raises(httpx.ConnectError):
        host.http.get(lan)
    assert host.http.post("ui/switch_the_network", json={"is_open": True}).json()["urls"] == [lan]
    assert host.http.get(f"{lan}healthz").is_success
    assert refusal(host.http.post(f"{lan}ui/switch_the_network", json={"is_open": False})) == (
        403,
        "only_this_computer",
    )
    assert host.http.post("ui/switch_the_network", json={"is_open": False}).json()["urls"] == []
    with pytest.raises(httpx.ConnectError):
        host.http.get(lan)
    assert switches == [True, False]


def test_a_hosted_server_has_no_such_switch(host):
    assert refusal(host.http.post("ui/switch_the_network", json={"is_open": True})) == (
        403,
        "only_this_computer",
    )


def test_a_body_that_stalls_is_cut_off(serve):
    with socket.create_connection(
        ("127.0.0.1", serve(limits=Limits(upload_seconds=0.2)).port), 20
    ) as slow:
        slow.sendall(b"POST /ui/replay_a_record HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
        assert slow.recv(100).startswith(b"HTTP/1.1 408")


def test_a_bad_token_or_body_uses_up_no_rate_limit(serve):
    host = serve(limits=Limits(jobs_per_minute=1, failed_joins_per_minute=1))
    ana = host.room(HUMAN, OPEN)
    for _ in range(2):
        assert refusal(replace(ana, token="wrong").do("get_a_hint")) == (401, "bad_token")
        assert host.http.post(f"api/rooms/{ana.id}/join", json={}).status_code == 422
    assert (ana.join().status_code, ana.do("leave_the_room").status_code) == (200, 200)


def test_a_proxy_that_drops_the_upgrade_header_is_named_once_in_the_log(host, caplog):
    room = host.room(HUMAN, OPEN)
    for _ in range(2):
        reply = host.http.get(f"api/rooms/{room.id}/live", headers={"Sec-WebSocket-Key": "eA=="})
        assert refusal(reply) == (426, "no_upgrade")
    assert caplog.text.count("The proxy in front of this server must pass Upgrade") == 1


def test_too_many_uploads_at_once_are_not_blamed_on_tabs(serve):
    reply = serve(limits=Limits(uploading_bytes=10)).http.post(
        "ui/read_a_deck", content=b" " * 20_000
    )
    assert refusal(reply) == (429, "too_many_uploads")
