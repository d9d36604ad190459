"""What the page may expect of any backend. Each test runs against the server and the worker."""

import json
from pathlib import Path

import pytest

from piramides import STANDARD_DECK, Record, Words
from piramides.app.calls import CALLS
from piramides.formats import deck_csv
from piramides.formats.deck_file import parse_deck_file
from tests.hosting import BOT, HUMAN, eventually
from tests.static_hosting import StaticHost

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"
CALL = """async (load, name, body, bytes, options) => {
    const { call } = await load("backend/index.js");
    const onProgress = () => (window.progress = (window.progress ?? 0) + 1);
    const content = bytes ? new Blob([new Uint8Array(bytes)]) : (body ?? undefined);
    try {
        const result = await call(name, content, { ...options, onProgress });
        const isFile = result instanceof Blob;
        return isFile ? { bytes: [...new Uint8Array(await result.arrayBuffer())] } : { result };
    } catch ({ code, message }) {
        return { result: { refused: code, message } };
    }
}"""
SUBSCRIBE = """async (load, id, token) => {
    window.heard = [];
    window.unsubscribe = (await load("backend/index.js")).connection().subscribe(id, token, {
        state: (state, isFirst) => heard.push([state.turns, isFirst, state.hand.length]),
        ended: (code) => heard.push(code),
    });
}"""


class Backend:
    def __init__(self, tab):
        self.tab, self.options = tab, {}

    def __call__(self, name, body=None, **options):
        content = [None, list(body)] if isinstance(body, bytes) else [body, None]
        reply = self.tab.run(CALL, name, *content, self.options | options)
        return bytes(reply["bytes"]) if "bytes" in reply else reply["result"]

    def make_a_room(self, *seats, **options):
        made = self("make_a_room", {"seats": seats, **options})
        self.options = {"room": made["id"], "token": made["token"]}
        return made

    def state_on_turn(self):
        return self("get_the_state", seat=self("get_the_state")["turn"])

    def move(self, move):
        return self("make_a_move", {"move": move, "version": self("get_the_state")["version"]})

    def heard(self):
        return self.tab.page.evaluate("heard")


@pytest.fixture
def call(open_tab, either_host):
    tab = open_tab(either_host).go()
    tab.expected_errors = ["status of 4"]
    return Backend(tab)


def test_a_game_is_checked_played_taken_back_stopped_and_replayed(call):
    call.make_a_room(HUMAN | {"name": "Íñigo <b>"}, HUMAN, hints=True)
    assert call("get_the_state")["hand"] == []
    state = call.state_on_turn()
    assert (len(state["hand"]), state["seats"][0]["name"]) == (3, "Íñigo <b>")
    assert call("get_a_hint")["turn"]["move"] in state["legal_moves"]
    assert call.move("r2-g3")["refused"]
    assert call("make_a_move", {"move": "r3-t", "version": 9})["refused"] == "stale_version"
    assert call("make_a_move", {"move": 3})["refused"] == "field_missing"
    assert call("get_the_state", token="wrong")["refused"] == "bad_token"
    assert call("get_the_state", room="x" * 22)["refused"] == "no_such_room"
    assert call("get_the_record")["refused"] == "not_over"
    assert call.move("r3-t")["turns"] == 1
    assert call("ask_take_back", {"version": 2})["turns"] == 0
    assert call.move("g3-b3")["moves"][0]["lifted"] == ["g3"]
    assert call("rename_a_player", {"seat": 1, "name": "Eva"})["seats"][1]["name"] == "Eva"
    assert call("stop_the_game")["status"] == "closed"
    record = call("get_the_record")
    assert [*map(str, Record.from_json(record).game.moves)] == ["g3-b3"]
    assert len(call("replay_a_record", record)["scenes"]) == 2
    rematch = call("make_a_rematch")["rematch"]
    tokens = {room: [call.options["token"]] for room in (call.options["room"], rematch)}
    summaries = call("summarise_rooms", {"tokens": tokens})["found"]
    assert {one["id"]: one["status"] for one in summaries} == dict(
        zip(tokens, ["closed", "playing"], strict=True)
    )


def test_a_subscriber_hears_each_move_a_bots_too_and_then_the_end(call):
    made = call.make_a_room(HUMAN, BOT)
    call.tab.run(SUBSCRIBE, made["id"], made["token"])
    state = eventually(lambda: (now := call("get_the_state"))["legal_moves"] and now)
    call.move(state["legal_moves"][0])
    eventually(lambda: [state["turns"] + 2, False, 3] in call.heard())
    assert [is_first for _, is_first, _ in call.heard()].count(True) == 1
    call("delete_the_room")
    eventually(lambda: call.heard()[-1] == "no_such_room")


def test_an_own_deck_is_read_in_each_encoding_and_played_with(call):
    text = deck_csv(STANDARD_DECK).decode("utf-8-sig")
    workbook = call("get_the_deck_template")
    assert parse_deck_file(workbook).deck == STANDARD_DECK
    cards = call("read_a_deck", workbook)["cards"]
    for encoding in ("utf-8", "utf-16", "cp1252"):
        assert call("read_a_deck", text.encode(encoding))["cards"] == cards
    for broken in (workbook[:500], b"\0\1\2", *map(Path.read_bytes, DATA.glob("decks/*"))):
        assert call("read_a_deck", broken).get("refused") != "internal"
    assert call("inspect_a_deck", {"deck": cards[:9], "rules": {}})["warnings"]
    call.make_a_room(HUMAN, HUMAN, deck=cards[:9])
    assert [card["id"] for card in call("get_the_deck")] == [card["id"] for card in cards[:9]]


def test_a_review_reports_its_progress_and_refusals_follow_the_language(call):
    record = (DATA / "record-v1.json").read_bytes()
    turns = len(json.loads(record)["moves"])
    assert len(call("review_a_record", record)["chances"]) == turns + 1
    assert call.tab.page.evaluate("progress") == turns + 1
    assert call("replay_a_record", b"{")["refused"]
    call.tab.press("Español")
    call.tab.sees("Reglas")
    refusal = call("get_the_state", room="x" * 22)
    assert refusal["message"] == Words("es")("error.no_such_room")


def test_only_a_server_prints_and_connects_devices(call, either_host):
    is_server = not isinstance(either_host, StaticHost)
    assert call.tab.run("async (load) => (await load('backend/index.js')).hasServer") == is_server
    assert isinstance(call("print_and_play", {}), bytes) == is_server
    assert len(call("make_a_qr_code", {"text": "a"})) == 21
    for name in (name for name, one in CALLS.items() if one.policy.constant):
        assert call(name, language="es")
