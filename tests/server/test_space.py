"""What one client, and all together, may store."""

import shutil
import sqlite3
from collections import namedtuple
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from piramides.server.settings import Limits
from piramides.server.storage import backups, space
from tests.hosting import ENDLESS_ROUND, HUMAN, refusal
from tests.server.test_store import DATA, execute

ROOM = {"seats": [HUMAN, HUMAN]}
STRANGER = {"X-Forwarded-For": "192.0.2.1"}
Usage = namedtuple("Usage", "total free")


def fill(host):
    rooms = [host.room(HUMAN, HUMAN)]
    while (reply := host.http.post("api/rooms", json=ROOM)).is_success:
        rooms.append(type(rooms[0])(host.http, **reply.json()))
    return rooms, reply


def test_at_the_bound_new_games_are_refused_others_go_on_and_deleting_makes_room(
    serve, database, caplog
):
    host = serve(database, limits=Limits(stored_bytes=30_000))
    (first, second, *others), reply = fill(host)
    assert refusal(reply) == refusal(host.http.post("api/rooms", json=ROOM)) == (507, "server_full")
    assert caplog.text.count("New games are refused") == 1
    for move in ENDLESS_ROUND * 8:
        first.move(move).raise_for_status()
    host.restart()
    assert refusal(host.http.post("api/rooms", json=ROOM)) == (507, "server_full")
    assert all(room.get().is_success for room in (first, second, *others))
    first.do("delete_the_room").raise_for_status()
    assert host.http.post("api/rooms", json=ROOM).is_success


def test_running_games_have_a_ceiling_too_at_which_they_can_be_stopped_and_deleted(
    serve, monkeypatch
):
    monkeypatch.setattr(space, "_SECONDS_BETWEEN_COUNTS", 0)
    host = serve(limits=Limits(stored_bytes=6000, bytes_for_running_games=1000))
    room = host.room(HUMAN, HUMAN)
    replies = (room.move(move) for move in ENDLESS_ROUND * 10)
    assert refusal(next(one for one in replies if one.is_error)) == (507, "server_out_of_space")
    assert room.do("stop_the_game").is_success
    assert room.do("delete_the_room").is_success


def test_one_client_uses_up_only_its_own_allowances(serve):
    host = serve(limits=Limits(new_game_bytes_per_day=15_000, change_bytes_per_day=1000))
    (room, *_), reply = fill(host)
    assert refusal(reply) == (429, "too_often")
    assert host.http.post("api/rooms", json=ROOM, headers=STRANGER).is_success
    moves = iter(ENDLESS_ROUND * 2)
    while (reply := room.move(move := next(moves))).is_success:
        pass
    assert (refusal(reply), room.state()["turns"] > 2) == ((429, "too_often"), True)
    host.http.headers.update(STRANGER)
    assert room.move(move).is_success


def test_new_games_stop_before_the_disk_is_full(host, monkeypatch):
    room = host.room(HUMAN, HUMAN)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: Usage(total=10**10, free=10**7))
    assert refusal(host.http.post("api/rooms", json=ROOM)) == (507, "server_full")
    assert room.move("r3-t").is_success


def test_on_a_full_disk_a_room_is_deleted_with_the_space_kept_for_that(host, monkeypatch):
    room, reserve, delete = (
        host.room(HUMAN, HUMAN),
        Path("rooms.sqlite.reserve"),
        host.store._delete,
    )

    def delete_if_there_is_space(*given):
        if reserve.exists():
            raise OperationalError("", {}, sqlite3.OperationalError("database or disk is full"))
        return delete(*given)

    monkeypatch.setattr(host.store, "_delete", delete_if_there_is_space)
    assert room.do("delete_the_room").is_success
    assert (room.get().status_code, reserve.stat().st_size > 5_000_000) == (404, True)


@pytest.mark.parametrize("made_by", ["this release", "the last"])
def test_the_file_shrinks_when_rooms_are_deleted(serve, made_by):
    if made_by == "the last":
        sqlite3.connect("rooms.sqlite").executescript(
            (DATA / "rooms-v2.sql").read_text("utf-8")
        ).connection.close()
    host = serve()
    empty = execute(host, "PRAGMA page_count") * execute(host, "PRAGMA page_size")
    rooms = [host.room(HUMAN, HUMAN) for _ in range(20)]
    rooms.pop().do("delete_the_room")
    assert Path("rooms.sqlite").stat().st_size > empty + 50_000
    for room in rooms:
        room.do("delete_the_room")
    assert Path("rooms.sqlite").stat().st_size < empty + 20_000


def test_a_backup_to_a_full_disk_names_the_copy_and_not_the_database(host, run, monkeypatch):
    host.pair(), host.pair(), host.pair()
    copy = backups._copy_rows

    def copy_to_a_full_disk(source, target):
        target.exec_driver_sql("PRAGMA max_page_count = 1")
        copy(source, target)

    monkeypatch.setattr(backups, "_copy_rows", copy_to_a_full_disk)
    result = run("backup", "usb", "--data-dir", ".")
    assert "The copy usb cannot be written: database or disk is full" in result.err
    assert ("rooms.sqlite" in result.err, Path("usb").exists()) == (False, False)
