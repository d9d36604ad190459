"""Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from piramides import STANDARD_DECK, Record, Rules
from piramides.app.calls import CALLS
from piramides.formats.schema import CardJson
from piramides.server.routes import CALL_AT
from tests.hosting import BOT, ENDLESS_ROUND, HUMAN, OPEN, eventually, good_move, heard, refusal


def test_a_game_is_played_to_its_record(host):
    ana, luis = host.pair(rules={"goals": 1})
    assert refusal(ana.get("/record")) == (409, "not_over")
    ana.move("y3-k3"), luis.move("r3-t")
    state = ana.move("g3-y3").json()
    assert (state["status"], state["outcome"]) == ("over", {"winner": 0, "reason": "total"})
    record = Record.from_json(ana.spectator().get("/record").content)
    assert [player.name for player in record.players] == ["Ana", "Luis"]
    assert (record.game, record.game.rules) == (host.game(ana.id), Rules(goals=1))


def test_a_room_can_start_loose(host):
    ana, _ = host.pair(rules={"start": "loose"})
    assert (ana.state()["rules"]["start"], len(ana.state()["towers"])) == ("loose", 15)


def test_a_state_has_the_promised_fields(host):
    ana, luis = host.pair()
    state, game = ana.state(), host.game(ana.id)
    assert (state["status"], state["seat"], state["turn"], state["outcome"]) == (
        "playing",
        0,
        0,
        None,
    )
    assert state["hand"] == ["taxi", "bee", "frog"]
    assert ["r1", "r2", "r3"] in state["towers"]
    assert state["legal_moves"] == [str(move) for move in game.legal_moves()]
    assert luis.state()["legal_moves"] == []
    watcher = ana.spectator().state()
    assert (watcher["seat"], watcher["hand"], watcher["legal_moves"]) == (None, [], [])


def test_a_state_has_only_the_last_20_moves(host):
    both = host.room(HUMAN, HUMAN)
    for move in ENDLESS_ROUND * 6:
        state = both.move(move).raise_for_status().json()
    assert [turn["number"] for turn in state["moves"]] == list(range(5, 25))


def test_a_move_is_checked_for_token_then_version_then_turn_then_rules(host):
    ana, luis = host.pair()
    assert refusal(replace(ana, token="wrong").move("zz", 0)) == (401, "bad_token")
    assert refusal(ana.spectator().move("zz", "no number")) == (401, "bad_token")
    assert refusal(host.http.post(f"api/rooms/{ana.id}/moves", content="{")) == (401, "bad_token")
    assert refusal(luis.move("zz", 0)) == (409, "stale_version")
    assert refusal(luis.move("zz")) == (403, "not_your_turn")
    assert refusal(ana.move("zz")) == (422, "unreadable_move")
    assert refusal(ana.move("r2-t")) == (422, "two_pyramids")


def test_the_same_move_sent_many_times_at_once_is_played_once(host):
    both = host.room(HUMAN, HUMAN)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: both.move("r3-t", 1).status_code, range(8)))
    assert sorted(replies) == [200] + [409] * 7
    assert len(host.game(both.id).history) == 1


def test_a_token_with_several_seats_sees_a_hand_only_on_asking(host):
    both = host.room(HUMAN, HUMAN, BOT)
    with both.socket() as socket:
        assert both.hello(socket)["state"]["hand"] == both.state()["hand"] == []
        assert both.move("r3-t").json()["hand"] == heard(socket)["state"]["hand"] == []
    assert both.state(seat=1)["hand"] == ["boat", "house", "fish"]
    assert refusal(both.get(seat=2)) == (403, "not_your_seat")
    assert refusal(both.spectator().get(seat=0)) == (401, "bad_token")


def test_a_socket_gets_the_state_at_once_and_after_each_change(host):
    ana = host.room(HUMAN, OPEN)
    with ana.socket() as socket:
        assert ana.hello(socket)["state"]["status"] == "waiting"
        ana.joined_by("Luis")
        assert heard(socket) == {"type": "state", "state": ana.state()}
        assert ana.move("r3-t").json() == heard(socket)["state"]


def test_a_retried_join_gets_the_same_seat_and_a_full_room_refuses(host):
    room = host.room(OPEN, OPEN)
    first = room.join(request_id="one" * 6).json()
    assert room.join(request_id="two" * 6).json()["seat"] == 1
    assert room.join(request_id="one" * 6).json() == first
    assert refusal(room.join()) == (409, "room_full")


def test_the_server_deals_and_draws_the_first_seat_whatever_the_client_asks(serve):
    host = serve(dealer=random.Random(1))
    wishes = {"seed": 1, "first": 0, "order": [card.id for card in STANDARD_DECK]}
    games = [host.game(host.room(HUMAN, HUMAN, **wishes).id) for _ in range(12)]
    assert {game.first for game in games} == {0, 1}
    assert len({game.order for game in games}) == 12


def test_bots_play_their_turns_until_the_game_ends(host):
    ana = host.room(HUMAN, BOT, {"kind": "bot", "level": "normal"}, rules={"goals": 1})
    while eventually(lambda: ana.state()["turn"] in (0, None)) and ana.state()["turn"] == 0:
        ana.move(good_move(host.game(ana.id))).raise_for_status()
    assert ana.state()["status"] == "over"


CARDS = [CardJson.of(card).model_dump() for card in STANDARD_DECK]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "“seats” is missing"),
        ([], "JSON object"),
        ({"seats": [HUMAN]}, "2 to 5"),
        ({"seats": [HUMAN, {"kind": "cat"}]}, "seats[1].kind"),
        ({"seats": [HUMAN, BOT | {"level": "os:system"}]}, "no bot"),
        ({"seats": [HUMAN | {"name": "x" * 41}, BOT]}, "at most 40"),
        ({"seats": [HUMAN | {"name": "\ud800"}, BOT]}, "name"),
        ({"seats": [HUMAN, BOT], "rules": {"goals": 9}}, "goals"),
        ({"seats": [HUMAN] * 3, "deck": CARDS[:9]}, "Too few cards"),
    ],
)
def test_a_bad_room_is_refused_with_its_cause(host, body, cause):
    headers = {"Content-Type": "application/json"}
    reply = host.http.post("api/rooms", content=json.dumps(body), headers=headers)
    assert refusal(reply)[0] == 422
    assert cause in reply.json()["message"]


def test_every_other_error_has_a_code_and_speaks_the_clients_language(host):
    assert refusal(host.http.get("nothing")) == (404, "no_such_route")
    assert refusal(host.http.put("api/rooms")) == (405, "wrong_method")
    assert refusal(host.http.post("api/rooms", content="{")) == (422, "body_not_json")
    reply = host.http.get("api/rooms/%00", headers={"Accept-Language": "fr, es-MX;q=0.8"})
    assert refusal(reply) == (404, "no_such_room")
    assert "no existe" in reply.json()["message"]


@pytest.mark.parametrize("query", ["", "?seat=0", "?lang=es"])
def test_a_move_sent_by_plain_curl_succeeds_whatever_the_query(host, query):
    ana, _ = host.pair()
    form = "application/x-www-form-urlencoded"
    headers = {"Authorization": f"Bearer {ana.token}", "Content-Type": form}
    body = '{"version": 2, "move": "r3-t"}'
    reply = host.http.post(f"api/rooms/{ana.id}/moves{query}", content=body, headers=headers)
    assert (reply.status_code, reply.json()["version"]) == (200, 3)


def test_accept_language_is_read_with_its_weights(host):
    def is_spanish(header):
        reply = host.http.get("nothing", headers={"Accept-Language": header})
        return "nothing" not in reply.json()["message"]

    assert all(map(is_spanish, ["ES", "es-419, en;q=0.9", "en;q=0.3, es-MX;q=0.8", "de, es;q=0.1"]))
    assert not any(map(is_spanish, ["", "*", "en-GB, es", "es;q=0", "est", ";;;"]))


def test_every_call_has_one_route():
    assert sorted(call.name for call in CALL_AT.values()) == sorted(CALLS)
    assert CALL_AT["/ui/vote_for_a_host"].policy.access == "member"


def test_a_seat_that_moves_away_closes_its_socket_and_voids_its_token(host):
    ana, _ = host.pair()
    with ana.socket() as old:
        ana.hello(old)
        secret = ana.offer(0)
        heard(old)
        ana.spectator().do("claim_a_seat", secret=secret).raise_for_status()
        assert heard(old)["code"] == "seat_moved"
    assert refusal(ana.get()) == (401, "bad_token")
