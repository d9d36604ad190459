import gzip
import io
import json
import os
import random
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from PIL import Image

from piramides import FormatError, Game, Outcome, Player, Record, Rules, load_record, save_record
from tests.positions import games

SAMPLE = Path(__file__).parents[1] / "data" / "record-v1.json"
OPEN_HANDS = SAMPLE.with_name("record-v1-open-hands.json")
TEXT = SAMPLE.read_text("utf-8")


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields).encode()


def test_a_version_1_record_opens_whole():
    record = load_record(SAMPLE)
    assert record.players == (Player("Begoña"), Player(level="normal"), Player("Jiří"))
    assert (record.game.first, record.game.rules.lock, record.game.rules.goals) == (1, "unit", 3)
    assert list(map(str, record.game.moves)) == json.loads(TEXT)["moves"]
    assert record.game.outcome == Outcome(1, "total")


def test_the_start_is_written_only_when_it_is_loose():
    assert json.loads(load_record(SAMPLE).to_json())["rules"] == json.loads(TEXT)["rules"]
    loose = json.loads(Record([Player()] * 2, Game.new(rules=Rules(start="loose"))).to_json())
    assert (loose["version"], loose["rules"]["start"]) == (1, "loose")


def test_open_hands_are_written_only_when_they_were_open():
    hidden, with_open_hands = load_record(SAMPLE), load_record(OPEN_HANDS)
    assert (hidden.open_hands, with_open_hands.open_hands) == (False, True)
    assert "open_hands" not in json.loads(hidden.to_json())
    assert with_open_hands.to_json() == OPEN_HANDS.read_text("utf-8")
    assert Record.from_json(changed(open_hands=False)) == hidden


@given(games(), st.booleans())
def test_records_round_trip(game, open_hands):
    players = [Player('"Ñu" <b>')] + [Player(level="easy")] * (game.players - 1)
    record = Record(players, game, open_hands)
    assert Record.from_json(record.to_json()) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_and_crlf_change_nothing(encoding):
    assert Record.from_json(TEXT.replace("\n", "\r\n").encode(encoding)) == load_record(SAMPLE)


FAULTS = {
    "empty": (b"", "The file is empty"),
    "cut short": (TEXT[:300].encode(), "damaged at line"),
    "not a record": (b"[1]", "not a record"),
    "a deck": (SAMPLE.with_name("deck-v1.csv").read_bytes(), "not a record"),
    "a quoted deck": (b'"id","name"\n"bee","Bee"', "not a record"),
    "a letter": (rb"{\rtf1 Dear Ana}", "not a record"),
    "first brace lost": (TEXT[1:].encode(), "damaged at line"),
    "too deep": (b"[" * 100_000, "not a record"),
    "binary": (b"\x89PNG\x00\x81\x8d", "not a record"),
    "a record with bytes lost": (TEXT[:300].encode() + bytes(301), "not text"),
    "too large": (TEXT.encode() + b" " * 5 * 2**20, "the limit is 5 MB"),
    "newer": (changed(version=2, moves=7), "version 2, newer"),
    "illegal move": (changed(moves=["r3-t", "r3-g3"]), r"Move 2 \(r3-g3\).*locked"),
    "unreadable move": (changed(moves=["?"]), "Move 1.*cannot read"),
    "wrong type": (changed(moves=["r3-t", 4]), r"moves\[1\].*must be text"),
    "hands ajar": (changed(open_hands="yes"), "open_hands.*true or false"),
    "unknown rule": (changed(rules={"gaols": 3}), "rules.gaols.*not known"),
    "half a character": (changed(players=[{"name": "A\ud800"}] * 3), r"name” must be text"),
    "endless name": (changed(players=[{"name": "A" * 100_000}] * 3), r"name” is too long"),
    "a crowd": (changed(players=[{}] * 6), "2 to 5 players, not 6"),
    "endless deck": (changed(deck=[{}] * 100_000), "not a record"),
    "bad seat": (changed(first=3), "first.*no seat 3"),
    "short order": (changed(order=["bee"]), "order.*lacks"),
    "bad card": (changed(deck=[{"id": "a", "frame": "pink", "figure": []}]), r"deck\[0\].*pink"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_damaged_record_says_where_and_why(fault):
    data, message = FAULTS[fault]
    Path("game.json").write_bytes(data)
    with pytest.raises(FormatError, match=f"^game.json: .*{message}"):
        load_record("game.json")


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def picture(kind):
    return saved(lambda file: Image.linear_gradient("L").save(file, kind))


def zip_the_sample(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("game.json", TEXT)


BINARY_FILES = {
    "workbook": saved(Workbook().save),
    **{kind: picture(kind) for kind in ("png", "jpeg", "gif", "webp", "bmp", "pdf")},
    "zipped record": saved(zip_the_sample),
    "gzipped record": gzip.compress(TEXT.encode()),
    "noise after a brace": b"{" + random.Random(1).randbytes(5000),
}


@pytest.mark.parametrize("kind", BINARY_FILES)
@pytest.mark.parametrize("padding", [b"", b"\0"], ids=["as saved", "a byte longer"])
def test_a_binary_file_is_not_a_record(kind, padding):
    """Only a file of even length can pass for UTF-16."""
    with pytest.raises(FormatError) as refused:
        Record.from_json(BINARY_FILES[kind] + padding)
    assert refused.value.code == "not_a_record"


def test_a_failed_save_leaves_the_old_file_and_no_other(monkeypatch, tmp_path):
    old = load_record(SAMPLE)
    save_record(old, "game.json")

    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"game\.json"):
        save_record(Record([Player()] * 2, Game.new()), "game.json")
    assert load_record("game.json") == old
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


@pytest.mark.parametrize("name", ["A\ud800", "A" * 100_000], ids=["surrogate", "endless"])
def test_a_record_that_could_not_be_read_back_is_not_written(name):
    with pytest.raises(FormatError, match="name"):
        save_record(Record([Player(name)] * 2, Game.new()), "game.json")
