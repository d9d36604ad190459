"""The status and the fields of every route, as released. A field may be added, but not changed.

Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.hosting import HUMAN, OPEN, heard, refusal

DATA = Path(__file__).parents[1] / "data"
RULES = {"claim": "formed", "lock": "pieces", "four_colours": True, "goals": 5}
NESTS = [[f"{colour}{pips}" for pips in "123"] for colour in "bgkry"]
TAXI = {
    "id": "taxi",
    "frame": "black",
    "figure": ["k3", "y3", "g3"],
    "name": {"es": "Taxi", "en": "Taxi"},
    "picture": True,
    "picture_id": "taxi",
}


def cut_to(actual, expected):
    """The actual value without the fields that the expected one lacks, at any depth."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: cut_to(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return [cut_to(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def assert_has(reply, expected):
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, "application/json")
    assert cut_to(reply.json(), expected) == expected


def seat(name):
    return {"kind": "human", "name": name, "level": None, "stand_in": False}


def score(*won):
    needs = {"same_colour": 3, "different_colours": 4, "total": 5}
    races = [{"reason": reason, "have": len(won), "need": need} for reason, need in needs.items()]
    return {"won": list(won), "hand_size": 3, "races": races}


def test_every_field_of_a_state(host):
    ana, luis = host.pair()
    ana.move("y3-k3"), luis.move("x:boat"), ana.move("g3-y3")
    unchanged = [NESTS[0], ["g1", "g2"]], [NESTS[3], ["y1", "y2"]]
    fallen = ["k1", "k2", "k3", "y3", "g3"]
    first = {"number": 1, "seat": 0, "move": "y3-k3", "lifted": ["y3"], "left": "y2", "onto": "k3"}
    third = {"number": 3, "seat": 0, "lifted": ["g3"], "left": "g2", "onto": "y3", "goal": "taxi"}
    moves = [
        first | {"goal": None},
        {"number": 2, "seat": 1, "move": "x"},
        third | {"move": "g3-y3:taxi"},
    ]
    expected = {
        "id": ana.id,
        "version": 5,
        "status": "playing",
        "turn": 1,
        "turns": 3,
        "towers": sorted([*unchanged[0], *unchanged[1], *([piece] for piece in fallen)]),
        "locked": ["g3"],
        "built": [*unchanged[0], fallen, *unchanged[1]],
        "pile_size": 23,
        "rules": RULES,
        "scores": [score("taxi"), score()],
        "moves": moves,
        "outcome": None,
        "seats": [seat("Ana"), seat("Luis")],
        "hands": None,
        "options": {"open_hands": False, "simple": False, "hints": False},
        "allows_hints": False,
        "code": None,
        "one_device": False,
        "rematch": None,
        "hand": ["rocket", "house", "fish"],
        "legal_moves": [str(move) for move in host.game(ana.id).legal_moves()],
        "exchanges": {card: f"x:{card}" for card in ("rocket", "house", "fish")},
        "unformed": [],
        "seat": 1,
        "mine": [1],
        "is_host": False,
        "take_back_obstacle": "card_drawn",
        "take_back": None,
    }
    assert_has(luis.get(), expected)
    lifts = luis.state()["lifts"]
    assert [*lifts] == ["b3", "b1", "g2", "k1", "k2", "k3", "r3", "r1", "y2", "y3"]
    assert {"onto": None, "goal": None, "move": "b3-t"} in lifts["b3"]


def test_the_replies_about_a_room(host):
    ana = host.room(HUMAN | {"name": "Ana"}, OPEN, OPEN, hints=True)
    assert_has(
        host.http.post("ui/find_by_code", json={"code": ana.state()["code"]}), {"id": ana.id}
    )
    assert TAXI in ana.spectator().do("get_the_deck").json()
    assert_has(ana.join().raise_for_status(), {"seat": 1})
    assert_has(ana.do("seat_a_bot", seat=2, level="easy"), {"status": "playing", "version": 3})
    summary = {"id": ana.id, "status": "playing", "goals": [0, 0, 0]}
    summary["seats"] = [seat("Ana"), seat("Luis"), seat("") | {"kind": "bot", "level": "easy"}]
    listing = {"found": [summary], "damaged": []}
    assert cut_to(ana.listing(replace(ana, id="gone")), listing) == listing
    ana.move("r3-t")
    asked = {"take_back": {"seat": 0, "turns": 0, "agreed": True}}
    assert_has(ana.do("ask_take_back", version=4), asked)
    assert_has(ana.do("answer_take_back", turns=0, agree=False), {"take_back": None})
    claimed = ana.spectator().do("claim_a_seat", secret=ana.offer(0))
    assert_has(claimed, {"seat": 0})
    ana = replace(ana, token=claimed.json()["token"])
    assert ana.do("leave_the_room").json()["seats"][0]["stand_in"]
    assert_has(
        ana.do("stop_the_game"), {"status": "closed", "turn": None, "legal_moves": [], "lifts": {}}
    )
    assert_has(ana.get("/record"), {"version": 1, "first": 0, "rules": RULES, "moves": ["r3-t"]})
    assert len(ana.do("make_a_rematch").json()["rematch"]) == len(ana.id) == 22
    assert ana.do("delete_the_room").json() is None


def test_the_replies_that_concern_no_room(host):
    get, post = host.http.get, host.http.post
    assert_has(get("healthz"), {"app": "piramides", "status": "ok"})
    assert_has(post("ui/describe_the_network"), {"urls": [], "can_switch": False})
    assert_has(get("ui/get_the_words?lang=es"), {"page.home": "Inicio"})
    sizes = {"widths": [42, 55, 68], "heights": [46, 58, 70], "goal_seconds": 0}
    assert_has(
        get("ui/get_the_setup"), sizes | {"rises": [[21, 21, 21], [27, 21, 21], [33, 27, 21]]}
    )
    assert {"deck", "levels", "sections", "paints"} <= get("ui/get_the_setup").json().keys()
    assert {"0", "1"} == set("".join(post("ui/make_a_qr_code", json={"text": "x"}).json()))
    attempt = {"towers": NESTS, "locked": [], "rules": RULES}
    assert_has(
        post("ui/explain_a_refusal", json=attempt | {"piece": "r2", "onto": None}),
        {"code": "two_pyramids"},
    )
    assert post("ui/explain_a_refusal", json=attempt | {"piece": "r3", "onto": None}).json() is None
    deck = post("ui/read_a_deck", content=(DATA / "deck-v1.csv").read_bytes())
    assert_has(deck, {"most_players": 5, "warnings": []})
    taxi = {"id": "taxi", "frame": "black", "figure": TAXI["figure"], "name": "Taxi"}
    assert taxi in deck.json()["cards"]
    assert get("ui/get_the_art").headers["Content-Type"] == "image/svg+xml"
    pdf = post("ui/print_and_play", json={"pyramids": "none", "deck": deck.json()["cards"][:9]})
    assert (pdf.headers["Content-Type"], pdf.content[:4]) == ("application/pdf", b"%PDF")


def test_the_lesson_and_a_replay_have_a_scene_for_each_position(host):
    record = (DATA / "record-v1.json").read_bytes()
    lesson, replay = (
        host.http.get("ui/get_the_lesson"),
        host.http.post("ui/replay_a_record", content=record),
    )
    start = {"turns": 0, "towers": NESTS, "moves": [], "outcome": None, "built": None}
    for reply, moves in ((lesson.json(), 9), (replay.json(), len(json.loads(record)["moves"]))):
        assert cut_to(reply["scenes"][0], start) == start
        assert [len(scene["moves"]) for scene in reply["scenes"]] == [0] + [1] * moves
        assert (reply["seats"][1]["kind"], TAXI in reply["deck"]) == ("bot", True)
    taught, shown = lesson.json()["scenes"][0], replay.json()["scenes"][0]
    assert (taught["hand"], taught["hands"]) == (["traffic-light", "toucan", "boat"], None)
    assert (shown["hand"], [len(hand) for hand in shown["hands"]]) == ([], [3, 3, 3])


def test_each_refusal_has_its_status(host):
    waiting, (ana, luis) = host.room(HUMAN, OPEN), host.pair()
    gone, stranger, post = replace(ana, id="x" * 22), ana.spectator(), host.http.post
    basic = {"Authorization": "Basic eA=="}
    refusals = [
        (401, "bad_token", stranger.do("stop_the_game")),
        (401, "bad_token", replace(ana, token="wrong").get()),
        (401, "bad_token", host.http.get(f"api/rooms/{ana.id}", headers=basic)),
        (403, "not_host", luis.do("stop_the_game")),
        (403, "not_started", waiting.move("r3-t")),
        (403, "not_your_turn", luis.move("r3-t")),
        (403, "not_your_seat", ana.get(seat=1)),
        (403, "hints_off", ana.do("get_a_hint")),
        (
            403,
            "only_this_computer",
            host.http.post("ui/switch_the_network", json={"is_open": True}),
        ),
        (404, "no_such_room", gone.move("r3-t", 1)),
        (404, "no_such_room", gone.join()),
        (404, "no_such_code", post("ui/find_by_code", json={"code": "x"})),
        (404, "no_such_route", host.http.get("web/nothing.js")),
        (405, "wrong_method", ana.get("/moves")),
        (409, "stale_version", ana.move("r3-t", 1)),
        (409, "room_full", ana.join()),
        (409, "seat_not_open", ana.do("seat_a_bot", seat=1, level="easy")),
        (409, "no_take_back", ana.do("ask_take_back", version=2)),
        (409, "not_overdue", luis.do("call_a_stand_in", seat=0)),
        (409, "not_over", ana.do("make_a_rematch")),
        (410, "link_used", stranger.do("claim_a_seat", secret="x")),
        (413, "file_too_large", post("ui/read_a_deck", content=b" " * 17_000_000)),
        (422, "field_missing", ana.do("ask_take_back", turn=2)),
        (422, "field_not_whole_number", ana.do("ask_take_back", version="2")),
        (422, "field_not_whole_number", ana.get(seat="first")),
        (422, "short_request_id", waiting.join(request_id="1")),
        (409, "host_is_here", luis.do("vote_for_a_host", seat=1)),
        (422, "field_too_long", post("ui/summarise_rooms", json={"tokens": {"x": ["x"] * 21}})),
        (422, "field_too_long", post("ui/make_a_qr_code", json={"text": "x" * 401})),
        (422, "body_not_json", post("api/rooms")),
        (422, "unknown_level", waiting.do("seat_a_bot", seat=1, level="hard")),
        (422, "name_too_long", waiting.join("x" * 41)),
        (422, "not_in_hand", ana.move("x:boat")),
        (422, "bad_json", post("ui/review_a_record", content="{")),
    ]
    assert [refusal(reply) for *_, reply in refusals] == [one[:2] for one in refusals]
    assert stranger.do("stop_the_game").headers["WWW-Authenticate"] == "Bearer"
    ana.do("stop_the_game")
    assert refusal(ana.move("r3-t")) == (403, "game_over")


def test_a_socket_speaks_of_presence_only_to_a_page_and_closes_with_a_status(host):
    ana, _ = host.pair()
    with ana.socket() as page, ana.socket() as program:
        assert ana.hello(page, page=True) == ana.hello(program)
        assert heard(page) == {
            "type": "presence",
            "present": [0, 1],
            "overdue": False,
            "is_host_gone": False,
        }
        page.send("ping"), program.send("ping")
        assert heard(page) == {"type": "pong"}
        ana.do("delete_the_room")
        assert heard(program).keys() == {"type", "code", "message"}
        with pytest.raises(ConnectionClosed, match=r"4404 .* no_such_room"):
            heard(program)


def test_openapi_describes_the_promised_routes_and_no_others(host):
    document = host.http.get("openapi.json").json()
    operations = {
        f"{method} {path}": operation["operationId"]
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert operations == {
        "post /api/rooms": "make_a_room_api_rooms_post",
        "get /api/rooms/{id}": "get_the_state_api_rooms__id__get",
        "post /api/rooms/{id}/join": "join_a_room_api_rooms__id__join_post",
        "post /api/rooms/{id}/resign": "resign_api_rooms__id__resign_post",
        "post /api/rooms/{id}/moves": "make_a_move_api_rooms__id__moves_post",
        "get /api/rooms/{id}/record": "get_the_record_api_rooms__id__record_get",
        "post /api/gatherings": "make_a_gathering_api_gatherings_post",
        "get /api/gatherings/{id}": "get_the_gathering_api_gatherings__id__get",
        "post /api/gatherings/{id}/join": "join_a_gathering_api_gatherings__id__join_post",
        "post /api/gatherings/{id}/rounds": "begin_a_round_api_gatherings__id__rounds_post",
        "get /healthz": "check_health_healthz_get",
    }
    move, schemas = document["paths"]["/api/rooms/{id}/moves"]["post"], document["components"]
    assert [parameter["name"] for parameter in move["parameters"]] == ["id", "seat"]
    assert move["security"] == [{"token": []}]
    assert schemas["securitySchemes"] == {"token": {"type": "http", "scheme": "bearer"}}
    assert schemas["schemas"]["Moving"]["required"] == ["version", "move"]
    assert {"NewRoom", "NewSeat", "Joining", "Joined", "Hosting", "State"} <= {*schemas["schemas"]}
