"""On SQLite and on PostgreSQL."""

import os
import re
import shlex
import sqlite3
import threading
from contextlib import closing
from itertools import cycle
from pathlib import Path

import pytest

from piramides.server.storage.database import Database
from tests.hosting import ENDLESS_ROUND, HUMAN, OPEN, eventually

ROOT = Path(__file__).parents[2]


def in_file(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_a_backup_taken_under_load_restores_to_the_same_rooms(serve, database, run):
    host, done = serve(database), threading.Event()
    waiting = host.room(HUMAN | {"name": "Ñandú 🦤"}, OPEN)
    busy = [host.room(HUMAN, HUMAN) for _ in range(3)]
    seen = {room.id: {} for room in busy}

    def keep_moving(room):
        for version, move in enumerate(cycle(ENDLESS_ROUND), start=1):
            seen[room.id][version + 1] = room.move(move, version).raise_for_status().json()
            if done.is_set():
                return

    players = [threading.Thread(target=keep_moving, args=[room]) for room in busy]
    [player.start() for player in players]
    eventually(lambda: min(map(len, seen.values())) > 5)
    before = [max(seen[room.id]) for room in busy]
    result = run("backup", "copy", "--database", database)
    done.set(), [player.join() for player in players]
    assert "copy now holds 4 rooms" in result.out
    assert os.name == "nt" or Path("copy").stat().st_mode & 0o077 == 0
    later, expected = host.room(HUMAN, OPEN), waiting.state()
    assert "Stop the server" in run("restore", "copy", "--database", database).err

    host.stop()
    kept = re.search("before is in (.*)", run("restore", "copy", "--database", database).out)[1]
    host.start()
    for room, version in zip(busy, before, strict=True):
        state = room.state()
        assert (state["version"] >= version, state) == (True, seen[room.id][state["version"]])
    assert (waiting.state(), later.get().status_code) == (expected, 404)
    assert host.http.post("ui/find_by_code", json={"code": expected["code"]}).is_success

    host.stop()
    assert "5 rooms were restored" in run("restore", kept, "--database", database).out
    host.start()
    assert later.get().is_success


DAMAGE = {
    "missing": (Path.unlink, "no such file"),
    "empty": (lambda path: path.write_bytes(b""), "not a database of Pirámides rooms"),
    "text": (lambda path: path.write_text("notes " * 99), "file is not a database"),
    "cut short": (lambda path: os.truncate(path, 9000), "copy is damaged"),
    "newer": (lambda path: in_file(path, "UPDATE alembic_version SET version_num = 99"), "newer"),
    "no rooms": (lambda path: in_file(path, "DELETE FROM events"), "holds no rooms"),
    "a bad room": (lambda path: in_file(path, "UPDATE events SET body = '{'"), "add --force"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_backup_is_refused_and_changes_nothing(serve, database, run, damage):
    host, (spoil, cause) = serve(database), DAMAGE[damage]
    host.pair()
    run("backup", "copy", "--database", database)
    ana, _ = host.pair()
    host.stop()
    spoil(Path("copy"))
    result = run("restore", "copy", "--database", database)
    assert (result.status, cause in result.err) == (1, True)
    host.start()
    assert ana.get().is_success
    assert not [*Path().rglob("*before-restore*"), *Path().rglob(".*.tmp")]


def test_a_backup_needs_rooms_and_replaces_nothing(database, run):
    assert run("backup", "copy", "--database", database).status == 1
    assert not [*Path().iterdir()]
    Database(database).close()
    Path("copy").write_text("mine")
    assert "already exists" in run("backup", "copy", "--database", database).err


def test_the_database_is_never_its_own_backup(host, run):
    for command in ("backup", "restore"):
        assert "itself" in run(command, "rooms.sqlite", "--data-dir", ".", "--force").err


def test_a_ruined_database_is_kept_and_a_version_1_backup_takes_its_place(serve, run):
    with closing(sqlite3.connect("old")) as connection:
        connection.executescript((ROOT / "tests/data/rooms-v1.sql").read_text("utf-8"))
        rooms = [room for [room] in connection.execute("SELECT DISTINCT room FROM events")]
    Path("rooms.sqlite").write_text("ruined " * 999)
    assert run("restore", "old", "--data-dir", ".").status == 0
    assert [path.read_text() for path in Path().glob("*before-restore*")] == ["ruined " * 999]
    host = serve()
    assert {host.http.get(f"api/rooms/{room}").status_code for room in rooms} == {200}


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_the_hosting_pages_commands_move_rooms_to_postgresql(serve, database, run):
    host = serve("sqlite:///data/rooms.sqlite")
    ana, _ = host.pair()
    host.stop()
    page = (ROOT / "docs" / "server.md").read_text("utf-8")
    commands = re.findall("^piramides ((?:backup|restore) .*)", page, re.M)
    assert len(commands) == 4
    for command in commands:
        words = shlex.split(re.sub(r"postgresql://\S+", database, command), comments=True)
        assert run(*words).status == 0, command
    assert serve(database).http.get(f"api/rooms/{ana.id}").json()["status"] == "playing"
