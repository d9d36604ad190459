"""Two servers on one PostgreSQL. `tests/web/test_failover.py` puts nginx and pages before them."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.cluster import Cable
from piramides.rooms.dependencies import Clock
from piramides.rooms.tokens import key_of
from piramides.server.storage import peers
from piramides.server.storage.peers import PostgresPeers
from piramides.server.thinker import ThreadThinker
from tests.hosting import BOT, ENDLESS_ROUND, HUMAN, OPEN, eventually, heard, refusal

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def quick_conferences(monkeypatch):
    monkeypatch.setattr(peers, "_SECONDS_BETWEEN_CONFERENCES", 0.05)


@pytest.fixture
def both(serve, database):
    return serve(database), serve(database)


@pytest.fixture
def deaf(monkeypatch):
    """Every notification is lost."""
    monkeypatch.setattr(PostgresPeers, "_hear", lambda *_: None)


def at(host, device):
    return replace(device, http=host.http)


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def query(database, statement):
    with psycopg.connect(database, autocommit=True) as connection:
        return connection.execute(statement).fetchall()


@pytest.mark.usefixtures("deaf")
def test_a_client_reads_its_own_writes_on_whichever_server_it_reaches(both):
    one, other = both
    ana = one.room(HUMAN, OPEN)
    code = at(other, ana).state()["code"]
    assert other.http.post("ui/find_by_code", json={"code": code}).json()["id"] == ana.id
    players = [ana, at(other, ana.joined_by("Luis"))]
    for version, move in enumerate(ENDLESS_ROUND, start=2):
        assert players[version % 2].move(move, version).json()["version"] == version + 1
    assert other.http.post("ui/find_by_code", json={"code": code}).status_code == 404
    ana.do("delete_the_room").raise_for_status()
    assert refusal(players[1].get()) == (404, "no_such_room")


@pytest.mark.parametrize("lost", ["notifications", "conferences"])
def test_a_socket_hears_of_each_change_on_another_server_by_either_means(
    request, serve, database, monkeypatch, lost
):
    if lost == "notifications":
        request.getfixturevalue("deaf")
    else:
        monkeypatch.setattr(peers, "_SECONDS_BETWEEN_CONFERENCES", 999)
    one, other = serve(database), serve(database)
    ana = one.room(HUMAN, HUMAN)
    with at(other, ana).socket() as socket:
        ana.hello(socket)
        for move in ENDLESS_ROUND:
            ana.move(move).raise_for_status()
        assert [heard(socket)["state"]["version"] for _ in ENDLESS_ROUND] == [2, 3, 4, 5]
        ana.do("delete_the_room")
        assert heard(socket)["code"] == "no_such_room"


def test_of_two_moves_at_once_one_is_played_and_two_joins_both_get_seats(both):
    for _ in range(5):
        ana = both[0].room(HUMAN, OPEN, OPEN)
        here, there = (at(host, ana) for host in both)
        there.state()
        assert {reply.json()["seat"] for reply in at_once(here.join, there.join)} == {1, 2}
        replies = at_once(lambda: here.move("r3-t", 3), lambda: there.move("g3-t", 3))  # noqa: B023
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        assert here.state() == there.state()


def test_two_offers_of_a_rematch_at_once_lead_to_one_room(both, database):
    ana, luis = both[0].pair()
    ana.do("stop_the_game"), at(both[1], luis).state()
    replies = at_once(
        lambda: ana.do("make_a_rematch"), lambda: at(both[1], luis).do("make_a_rematch")
    )
    [rematch] = {reply.json()["rematch"] for reply in replies}
    assert replace(ana, id=rematch).state()["status"] == "playing"
    assert query(database, "SELECT count(DISTINCT room) FROM events") == [
        (3,)
    ]  # With their gathering.


def test_a_move_cannot_bring_back_a_room_that_another_server_has_deleted(
    both, database, monkeypatch
):
    ana = both[0].room(HUMAN, HUMAN)
    commit = both[0].store._commit

    def be_overtaken(rows):
        at(both[1], ana).do("delete_the_room").raise_for_status()
        return commit(rows)

    monkeypatch.setattr(both[0].store, "_commit", be_overtaken)
    assert refusal(ana.move("r3-t")) == (404, "no_such_room")
    assert query(database, "SELECT room FROM events UNION SELECT room FROM summaries") == []


def test_a_player_on_one_server_is_present_on_the_other_until_they_go(serve, database, monkeypatch):
    # Only the time that the test adds can end a lease, however slow the machine is.
    timing = {"page_presence": 100, "presence": 1, "stand_in": 50}
    one, other = serve(database, timing=timing), serve(database, timing=timing)
    ana, luis = one.pair()
    ahead = [0]
    monkeypatch.setattr(Clock, "monotonic", lambda _: time.monotonic() + ahead[0])

    def let_pass(seconds):
        query(database, f"UPDATE sightings SET at = at - {seconds} RETURNING 1")
        ahead[0] += seconds

    def has_a_fresh_lease():
        age = "extract(epoch FROM clock_timestamp()) - at"
        fresh = f"SELECT 1 FROM sightings WHERE device = '{key_of(ana.token)}' AND {age} < 30"
        return query(database, f"{fresh} AND lasts > 50")

    def presence():
        return at(other, luis).do("poll_the_room").json()["presence"]

    with ana.socket() as socket:
        ana.hello(socket, page=True)
        for _ in range(5):  # It outlasts two whole leases.
            let_pass(40)
            eventually(has_a_fresh_lease)
            assert presence()["present"] == [0, 1]
            assert refusal(at(other, luis).do("call_a_stand_in", seat=0)) == (409, "not_overdue")
    eventually(lambda: let_pass(40) or presence()["overdue"])
    assert at(other, luis).do("call_a_stand_in", seat=0).is_success


def test_one_server_thinks_for_a_bot_and_the_other_takes_over_if_it_stops(
    serve, database, monkeypatch
):
    thinkers, think = [], ThreadThinker.move
    monkeypatch.setattr(
        ThreadThinker, "move", lambda self, *given: thinkers.append(self) or think(self, *given)
    )
    one, other = serve(database, timing={"bot_turn": 999}), serve(database)
    ana = one.room(HUMAN, BOT)
    with at(other, ana).socket() as socket:
        ana.hello(socket)
        ana.do("poll_the_room")  # With a page watching, this server's bot takes its time.
        ana.move("r3-t")
        eventually(lambda: thinkers)
        one.stop()
        assert [heard(socket)["state"]["turns"] for _ in range(2)] == [1, 2]
    assert len(thinkers) == len({*thinkers}) == 2


def test_a_name_erased_on_one_server_leaves_the_others_memory(both):
    ana, luis = both[0].pair()
    luis.do("rename_a_player", seat=1, name="Lucho")
    assert "Luis" in at(both[1], ana).get().text
    luis.do("erase_my_name").raise_for_status()
    assert [name for name in ("Luis", "Lucho") if name in at(both[1], ana).get().text] == []


def test_dropped_connections_are_made_again(both, database):
    ana = both[0].room(HUMAN, HUMAN)
    with at(both[1], ana).socket() as socket:
        ana.hello(socket)
        others = "pid <> pg_backend_pid() AND datname = current_database()"
        query(
            database, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}"
        )
        eventually(lambda: ana.move("r3-t", 1).is_success)
        assert heard(socket)["state"]["turns"] == 1


@pytest.mark.slow
def test_a_server_that_is_cut_off_sends_its_pages_away_and_comes_back(serve, database):
    with closing(Cable(database)) as cable:
        cut_off, other = serve(cable.database), serve(database)
        ana = cut_off.room(HUMAN, HUMAN)
        with ana.socket() as socket:
            ana.hello(socket)
            cable.cut()
            assert refusal(ana.move("r3-t", 1)) == (503, "store_failed")
            assert heard(socket)["code"] == "store_failed"
        with pytest.raises(InvalidStatus, match="503"), ana.socket():
            pass
        at(other, ana).move("g3-t").raise_for_status()
        cable.mend()
        eventually(lambda: cut_off.http.get("healthz").is_success)
        assert [turn["move"] for turn in ana.state()["moves"]] == ["g3-t"]
        cut_off.stop()


def test_a_turn_runs_out_once_with_two_servers_and_nobody_connected(both, database):
    ana, _ = both[0].pair(turn_seconds=600)
    for host in both:
        host.skip(600)
    eventually(lambda: at(both[1], ana).spectator().state()["turns"])
    state = ana.spectator().state()
    assert (state["version"], [turn["timed_out"] for turn in state["moves"]]) == (3, [True])
    assert query(database, "SELECT due_at FROM alarms") == [(state["deadline"],)]
    ana.resign().raise_for_status()
    assert query(database, "SELECT * FROM alarms") == []
