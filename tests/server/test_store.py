"""On SQLite and on PostgreSQL."""

import json
import os
import re
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import OperationalError

from piramides.server.errors import StartError
from piramides.server.settings import Limits
from piramides.server.storage.database import Database
from piramides.server.storage.store import SqlStore
from piramides.server.storage.tables import metadata
from tests.hosting import BOT, HUMAN, OPEN, Device, Gathering, eventually, heard, refusal

DATA = Path(__file__).parents[1] / "data"


def test_rooms_are_the_same_after_a_restart(serve, database):
    host = serve(database)
    ana, luis = host.pair()
    waiting = host.room(HUMAN | {"name": "Ñandú 🦤"}, OPEN)
    ana.move("x:bee"), luis.move("r3-t")
    before = [device.state() for device in (ana, luis, waiting)]
    host.restart()
    assert [device.state() for device in (ana, luis, waiting)] == before
    assert (
        host.http.post("ui/find_by_code", json={"code": before[2]["code"]}).json()["id"]
        == waiting.id
    )


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_second_process_is_refused_until_the_first_has_gone(database):
    first = Database(database)
    with pytest.raises(StartError, match="Another Pirámides server"):
        Database(database)
    first.close()
    Database(database).close()


def test_the_migrations_build_the_schema_and_a_newer_one_is_refused(database):
    with closing(Database(database)) as opened, opened.engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '99'")
    with pytest.raises(StartError, match="newer"):
        Database(database)


def test_a_failed_write_is_an_error_and_changes_nothing(serve, database, caplog):
    host = serve(database)
    ana, luis = host.pair()
    before = ana.state()

    def refuse_writes(refuse):
        statement = f"SET default_transaction_read_only = {refuse}"
        if database.startswith("sqlite"):
            statement = f"PRAGMA query_only = {refuse}"
        with host.store.database.engine.begin() as connection:
            connection.exec_driver_sql(statement)

    with luis.socket() as socket:
        luis.hello(socket)
        refuse_writes(True)
        assert refusal(ana.move("x:bee")) == (503, "store_failed")
        assert ana.state() == before
        assert refusal(host.http.get("healthz")) == (503, "store_failed")
        refuse_writes(False)
        ana.move("r3-t").raise_for_status()
        assert heard(socket)["state"]["moves"][0]["move"] == "r3-t"
    assert "The database failed" in caplog.text
    assert "bee" not in caplog.text


def test_a_write_that_arrived_though_it_seemed_to_fail_is_picked_up(serve, database, monkeypatch):
    ana, _ = serve(database).pair()
    commit = SqlStore._commit

    def commit_and_lose_the_answer(store, rows):
        commit(store, rows)
        raise OperationalError("", {}, ConnectionError("gone"))

    with monkeypatch.context() as patch:
        patch.setattr(SqlStore, "_commit", commit_and_lose_the_answer)
        assert refusal(ana.move("r3-t")) == (503, "store_failed")
    assert refusal(ana.move("g3-t", version=2)) == (409, "stale_version")
    assert [turn["move"] for turn in ana.state()["moves"]] == ["r3-t"]


def test_an_idle_room_leaves_memory_but_not_the_store(serve, database):
    host = serve(database, timing={"idle_room": 0.3})
    ana = host.room(HUMAN, BOT)
    eventually(lambda: not host.rooms)
    assert ana.state()["status"] == "playing"


def test_a_retention_time_deletes_only_rooms_idle_for_longer(serve, database):
    host = serve(database, retention_days=30)
    old, recent = host.room(HUMAN, OPEN), host.room(HUMAN, OPEN)
    host.stop()
    with closing(Database(database)) as opened, opened.engine.begin() as connection:
        for room, days in ((old, 31), (recent, 29)):
            connection.exec_driver_sql(
                f"UPDATE events SET at = at - {days * 86400} WHERE room = '{room.id}'"
            )
    host.start()
    host.http.get("healthz"), host.http.get("healthz")  # The purge goes first in the store's queue.
    assert (old.get().status_code, recent.get().status_code) == (404, 200)


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_database_of_each_version_opens_whole(serve, database, run, version):
    with closing(sqlite3.connect("old.sqlite")) as connection:
        connection.executescript((DATA / f"rooms-v{version}.sql").read_text("utf-8"))
    if database.startswith("sqlite"):
        Path("old.sqlite").rename("rooms.sqlite")
    else:
        assert run("restore", "old.sqlite", "--database", database).status == 0
    host = serve(database)
    for expected in json.loads((DATA / f"rooms-v{version}.json").read_text("utf-8")):
        device = Device(host.http, expected["id"], expected.pop("token"))
        assert device.listing()["found"][0]["status"] == expected["status"]
        state = device.state()
        if state["gathering"]:
            standings = Gathering(host.http, state["gathering"], device.token).standing()[
                "standings"
            ]
            state["standings"] = [
                {key: one[key] for key in ("name", "wins", "goals")} for one in standings
            ]
        state["names"] = [seat["name"] for seat in state["seats"]]
        assert {field: state[field] for field in expected} == expected
    assert execute(host, "SELECT sum(bytes) FROM summaries") > execute(
        host, "SELECT sum(length(body)) FROM events"
    )


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    Path("notes").write_text("my notes " * 100)
    with pytest.raises(StartError, match="notes cannot be opened: file is not a database"):
        Database(f"sqlite:///{tmp_path}/notes")
    assert Path("notes").read_text() == "my notes " * 100


def test_a_short_code_is_never_shared_and_ends_with_the_wait(serve, database, monkeypatch):
    host, codes = serve(database), iter(["111111", "111111", "222222"])
    monkeypatch.setattr("piramides.rooms.tokens.new_code", lambda _: next(codes))
    started, stopped = host.room(HUMAN, OPEN), host.room(HUMAN, OPEN)
    assert [room.state()["code"] for room in (started, stopped)] == ["111111", "222222"]
    started.join(), stopped.do("stop_the_game")
    for code in ("111111", "222222"):
        assert refusal(host.http.post("ui/find_by_code", json={"code": code})) == (
            404,
            "no_such_code",
        )


def execute(host, statement):
    with host.store.database.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET body = '{' WHERE version = 1",
        "UPDATE events SET body = replace(body, 'r3-t', 'r1-r2') WHERE version = 3",
        "DELETE FROM events WHERE version = 3",
    ],
)
def test_a_damaged_room_is_named_can_be_deleted_and_affects_no_other(serve, database, damage):
    host = serve(database)
    (ana, luis), (other, _) = host.pair(), host.pair()
    ana.move("r3-t"), luis.move("g3-t")
    execute(host, f"{damage} AND room = '{ana.id}'")
    host.restart()
    assert refusal(ana.get()) == (410, "room_damaged")
    execute(host, "UPDATE summaries SET body = '{'")  # So the list has to replay them.
    listing = ana.listing(other)
    assert (listing["damaged"], listing["found"][0]["id"]) == ([ana.id], other.id)
    stranger = replace(ana, token=other.token if "version = 3" in damage else None)
    assert refusal(stranger.do("delete_the_room")) == (401, "bad_token")
    assert ana.do("delete_the_room").is_success
    assert (ana.get().status_code, other.move("r3-t").status_code) == (404, 200)


def test_a_full_database_is_not_healthy(host):
    assert host.http.get("healthz").is_success
    host.pair(), host.pair(), host.pair()
    execute(host, "PRAGMA max_page_count = 1")  # SQLite takes that to mean its present size.
    assert refusal(host.http.get("healthz")) == (503, "store_failed")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_database_in_any_encoding_keeps_any_name(serve, database, encoding):
    name = f"in_{encoding.lower()}"
    with psycopg.connect(database, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    host = serve(re.sub(r"/test_\w+", f"/{name}", database))
    ana = host.room(HUMAN | {"name": "Ñandú 🦤"}, OPEN)
    host.restart()
    assert ana.state()["seats"][0]["name"] == "Ñandú 🦤"


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_frozen_database_is_not_healthy_and_does_not_keep_the_server_from_stopping(
    serve, database
):
    host = serve(database, limits=Limits(store_seconds=2))
    host.pair()
    backend = execute(host, "SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        assert refusal(host.http.get("healthz")) == (503, "store_failed")
        host.stop()
    finally:
        os.kill(backend, signal.SIGCONT)
