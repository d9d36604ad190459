import re

import pytest
from sqlalchemy import create_engine, text

from piramides.server.settings import Limits, Settings
from piramides.server.storage.backups import back_up
from tests.hosting import eventually, refusal

DAY = 24 * 60 * 60


@pytest.fixture
def start(serve, push_service):
    return lambda *database, **more: serve(
        *database, push_services=re.escape(push_service.origin), **more
    )


def subscribed_pair(host, service):
    pair = host.pair(turn_seconds=DAY)
    for device, name in zip(pair, ("ana", "luis"), strict=True):
        body = {"subscription": service.subscription(name)}
        language = "es" if name == "luis" else "en"
        asked = device.request("POST", "ui/ask_for_pushes", body, room=device.id, lang=language)
        asked.raise_for_status()
    return pair


def count(host, where="true"):
    """The store's thread owns SQLite's one connection, so this opens another."""
    engine = create_engine(host.settings.database.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        found = connection.scalar(text(f"SELECT count(*) FROM pushes WHERE {where}"))
    engine.dispose()
    return found


def until_all_is_sent(host):
    eventually(lambda: not count(host, f"due_at <= {host.settings.clock.now()}"))


def test_a_turn_a_warning_and_the_end_are_each_pushed_once(start, database, push_service):
    host = start(database)
    others = [start(database)] if database.startswith("postgresql") else []
    ana, luis = subscribed_pair(host, push_service)
    ana.move("r3-t")
    eventually(lambda: push_service.posts)
    ana.do("say_a_phrase", phrase="hello")
    until_all_is_sent(host)
    for one in (host, *others):
        one.skip(0.9 * DAY)
    eventually(lambda: len(push_service.posts) > 1)
    luis.resign()
    eventually(lambda: not count(host))

    told = push_service.told()
    assert told[:2] == [("luis", "turn"), ("luis", "short")]
    assert sorted(told[2:]) == [("ana", "end"), ("luis", "end")]
    assert push_service.posts[0]["message"] == {
        "room": ana.id,
        "kind": "turn",
        "title": "Te toca",
        "body": "Pirámides, con Ana",
    }
    key = host.http.post("ui/get_the_push_key").json()
    assert {post["key"] for post in push_service.posts} == {key}


def test_a_waiting_push_and_the_key_survive_a_restart_and_a_backup(start, push_service, tmp_path):
    host = start(timing={"push": 600})
    key = host.http.post("ui/get_the_push_key").json()
    ana, _ = subscribed_pair(host, push_service)
    ana.move("r3-t")
    back_up(host.settings.database, tmp_path / "copy.sqlite")
    host.stop()
    assert push_service.posts == []
    restored = start(f"sqlite:///{tmp_path}/copy.sqlite")
    eventually(lambda: push_service.posts)
    restored.restart()
    until_all_is_sent(restored)
    assert [(post["device"], post["key"]) for post in push_service.posts] == [("luis", key)]


def test_what_a_player_has_seen_or_has_switched_off_is_not_pushed(start, push_service):
    host = start(timing={"push": 600})
    ana, luis = subscribed_pair(host, push_service)
    ana.move("r3-t")
    luis.do("ask_for_pushes", subscription=push_service.subscription("luis"))
    host.skip(600)
    until_all_is_sent(host)
    ana.do("ask_for_pushes", subscription=None)
    luis.resign()
    host.skip(600)
    eventually(lambda: not count(host))
    assert push_service.told() == [("luis", "end")]
    ana.do("ask_for_pushes", subscription=push_service.subscription("ana"))
    host.skip(600)
    eventually(lambda: not count(host))
    assert len(push_service.posts) == 1


def test_an_endpoint_that_is_gone_is_forgotten(start, push_service):
    host, push_service.answers = start(), [410]
    ana, _ = subscribed_pair(host, push_service)
    ana.move("r3-t")
    eventually(lambda: count(host) == 1)
    ana.do("delete_the_room")
    assert count(host) == 0


def test_a_busy_service_is_tried_again_when_it_says(start, push_service):
    host, push_service.answers = start(), [429]
    ana, _ = subscribed_pair(host, push_service)
    ana.move("r3-t")
    now = host.settings.clock.now()
    eventually(lambda: count(host, f"due_at BETWEEN {now + 590} AND {now + 700}"))
    assert len(push_service.posts) == 1
    host.skip(700)
    eventually(lambda: len(push_service.posts) == 2)


@pytest.mark.parametrize("answer", ["hang", 307])
def test_a_hang_or_a_redirect_holds_nothing_up_and_is_not_repeated(start, push_service, answer):
    host, push_service.answers = start(limits=Limits(push_seconds=999)), [answer]
    ana, luis = subscribed_pair(host, push_service)
    ana.move("r3-t")
    eventually(lambda: push_service.posts)
    luis.move("g3-t").raise_for_status()
    eventually(lambda: len(push_service.posts) == 2)
    host.restart()
    until_all_is_sent(host)
    assert push_service.told() == [("luis", "turn"), ("ana", "turn")]


def test_only_the_browsers_own_services_are_taken(host, push_service):
    ana, _ = host.pair(turn_seconds=DAY)
    subscription = push_service.subscription()
    for endpoint in (
        subscription["endpoint"],
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://fcm.googleapis.com@example.invalid/a",
        "https://example.invalid/.notify.windows.com/a",
        "https://web.push.apple.com:8443/a",
        "https://web.push.apple.com/a\n",
    ):
        offered = ana.do("ask_for_pushes", subscription=subscription | {"endpoint": endpoint})
        assert refusal(offered) == (422, "unknown_push_service")
    assert count(host) == 0
    for name in ("fcm.googleapis.com", "web.push.apple.com", "db5p.notify.windows.com"):
        assert re.fullmatch(Settings("").push_services, f"https://{name}")


def test_bad_keys_and_other_games_are_refused(start, push_service):
    host, subscription = start(), push_service.subscription()
    ana, _ = host.pair(turn_seconds=DAY)
    for key in ("", "AAAA", "B" + "A" * 86):
        offered = ana.do("ask_for_pushes", subscription=subscription | {"p256dh": key})
        assert refusal(offered) == (422, "bad_push_keys")
    offered = host.pair()[0].do("ask_for_pushes", subscription=subscription)
    assert refusal(offered) == (409, "not_over_days")
