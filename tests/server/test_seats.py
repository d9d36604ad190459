"""Joining, leaving, standing in, moving a seat and taking back."""

import time
from dataclasses import replace

from tests.hosting import BOT, HUMAN, OPEN, Device, eventually, heard, refusal


def presence(socket, wanted):
    while (message := heard(socket))["type"] != "presence" or not wanted(message):
        pass
    return message


def take_back(device):
    return device.do("take-back", version=device.state()["version"])


def claim(device, secret):
    return device.spectator().do("claim", secret=secret)


def test_a_short_code_finds_its_room_until_the_game_starts(host):
    ana = host.room(HUMAN, OPEN)
    code = ana.state()["code"]
    body = {"code": f" {code[:3]}-{code[3:]}"}
    assert host.http.post("ui/codes", json=body).json() == {"id": ana.id}
    ana.joined_by("Luis")
    assert refusal(host.http.post("ui/codes", json=body)) == (404, "no_such_code")


def test_two_waiting_rooms_never_share_a_code(host, monkeypatch):
    codes = iter(["111111", "111111", "222222"])
    monkeypatch.setattr("piramides.server.rooms.tokens.new_code", lambda: next(codes))
    assert [host.room(HUMAN, OPEN).state()["code"] for _ in range(2)] == ["111111", "222222"]


def test_only_the_host_seats_a_bot_stops_or_deletes(host):
    ana = host.room(HUMAN, OPEN, OPEN)
    luis = ana.joined_by("Luis")
    deletion = luis.request("DELETE", f"ui/rooms/{ana.id}")
    for reply in (luis.do("bot", seat=2, level="easy"), luis.do("stop"), deletion):
        assert refusal(reply) == (403, "not_host")
    assert refusal(ana.do("bot", seat=1, level="easy")) == (409, "seat_not_open")
    assert ana.do("bot", seat=2, level="easy").json()["status"] == "playing"
    assert ana.do("stop").json()["status"] == "closed"
    assert refusal(ana.move("r3-t")) == (403, "game_over")


def test_nobody_sees_a_hand_before_the_start_so_leaving_frees_the_seat_safely(host):
    ana = host.room(HUMAN, OPEN, OPEN, open_hands=True)
    luis = ana.joined_by("Luis")
    assert (luis.state()["hand"], luis.state()["hands"]) == ([], None)
    luis.do("leave").raise_for_status()
    assert refusal(luis.get()) == (401, "bad_token")
    assert ana.join().json()["seat"] == 1


def test_closing_one_of_two_tabs_does_not_mark_a_seat_absent(serve):
    ana, luis = serve(timing={"presence": 0}).pair()
    with ana.socket() as watching:
        ana.hello(watching, page=True)
        with luis.socket() as one:
            with luis.socket() as other:
                assert luis.hello(one) == luis.hello(other)
                presence(watching, lambda told: told["present"] == [0, 1])
            time.sleep(0.2)
            watching.send("ping")
            assert heard(watching) == {"type": "pong"}
        assert heard(watching)["present"] == [0]


def test_a_bot_stands_in_only_for_a_turn_that_is_both_absent_and_overdue(serve, tmp_path):
    for name, timing in {"present": {"stand_in": 0}, "early": {"presence": 0}}.items():
        _, luis = serve(f"sqlite:///{tmp_path}/{name}", timing=timing).pair()
        assert refusal(luis.do("stand-in")) == (409, "not_overdue")


def test_a_bot_stands_in_for_the_host_who_takes_the_seat_back_on_returning(serve):
    ana, luis = serve(timing={"presence": 0, "stand_in": 0.2}).pair()
    with luis.socket() as socket:
        luis.hello(socket, page=True)
        presence(socket, lambda told: told["overdue"])
        assert luis.do("stand-in").json()["seats"][0]["stand_in"]
        eventually(lambda: luis.state()["turns"] == 1)
    assert not ana.state()["seats"][0]["stand_in"]


def test_a_player_who_leaves_is_replaced_at_once(host):
    ana, luis = host.pair()
    ana.do("leave")
    eventually(lambda: luis.state()["turns"] == 1)
    with ana.socket() as socket:
        ana.hello(socket)
        assert not heard(socket)["state"]["seats"][0]["stand_in"]


def test_bots_pause_when_no_person_is_present(serve):
    host = serve(timing={"presence": 0})
    ana = host.room(BOT, HUMAN)
    with ana.socket() as watching:
        ana.spectator().hello(watching)
        time.sleep(0.3)
        assert host.game(ana.id).history == ()
        with ana.socket() as playing:
            ana.hello(playing)
            assert heard(watching)["state"]["turns"] == 1


def test_a_link_moves_a_seat_once_and_the_host_goes_with_it(host):
    ana, luis = host.pair()
    assert refusal(luis.do("transfer", number=0)) == (403, "not_your_seat")
    secret = ana.do("transfer", number=0).json()["secret"]
    with ana.socket() as old:
        ana.hello(old)
        phone = replace(ana, token=claim(ana, secret).json()["token"])
        assert heard(old)["code"] == "seat_moved"
    assert (phone.state()["hand"][0], phone.state()["is_host"]) == ("taxi", True)
    assert refusal(ana.get()) == (401, "bad_token")
    assert refusal(claim(ana, secret)) == (410, "link_used")


def test_a_link_expires(serve):
    ana, _ = serve(timing={"transfer": 0}).pair()
    assert refusal(claim(ana, ana.do("transfer", number=0).json()["secret"])) == (410, "link_used")


def test_one_device_takes_back_even_a_drawn_card_until_a_seat_has_moved_away(host):
    both = host.room(HUMAN, HUMAN)
    version = both.move("x:bee").json()["version"]
    state = take_back(both).json()
    assert (state["turns"], state["version"]) == (0, version + 1)
    both.move("x:bee")
    claim(both, both.do("transfer", number=1).json()["secret"])
    assert refusal(take_back(both)) == (409, "no_take_back")


def test_between_devices_a_take_back_needs_everyone(host):
    ana = host.room(HUMAN, OPEN, OPEN)
    luis, eva = ana.joined_by("Luis"), ana.joined_by("Eva")
    ana.move("r3-t"), luis.move("g3-t")
    take_back(ana)
    assert luis.do("answer", turns=0, agree=True).json()["turns"] == 2
    assert eva.do("answer", turns=0, agree=False).json()["take_back"] is None
    take_back(ana)
    assert eva.do("answer", turns=0, agree=True).json()["turns"] == 2
    assert luis.do("answer", turns=0, agree=True).json()["turns"] == 0


def test_between_devices_a_take_back_never_crosses_a_drawn_card(host):
    ana, luis = host.pair()
    ana.move("y3-k3"), luis.move("x:boat")
    assert refusal(take_back(ana)) == refusal(take_back(luis)) == (409, "no_take_back")
    ana.move("g3-y3")
    assert refusal(take_back(ana)) == (409, "no_take_back")


def test_a_rematch_is_one_new_room_where_every_token_works(host):
    ana, luis = host.pair(rules={"goals": 2})
    assert refusal(ana.do("rematch")) == (409, "not_over")
    ana.do("stop")
    (new,) = {device.do("rematch").json()["rematch"] for device in (luis, ana)}
    states = [Device(host.http, new, device.token).state() for device in (ana, luis)]
    assert [(one["seat"], one["status"], one["rules"]["goals"]) for one in states] == [
        (0, "playing", 2),
        (1, "playing", 2),
    ]


def test_a_deleted_rematch_can_be_made_again(host):
    ana, _ = host.pair()
    ana.do("stop")
    first = ana.do("rematch").json()["rematch"]
    ana.request("DELETE", f"ui/rooms/{first}")
    assert replace(ana, id=ana.do("rematch").json()["rematch"]).state()["status"] == "playing"
