"""Whatever a parser is given, it returns or raises a `GameError` that can be worded."""

import json
import random
from pathlib import Path

import pytest

from piramides import STANDARD_DECK, Game, GameError, Move, Record, Words
from piramides.formats import deck_csv, parse_deck
from piramides.formats.deck_terms import column_named, read_colour, read_piece
from piramides.formats.workbook import deck_workbook
from piramides.terminal.spelling import as_notation
from tests.formats.test_pasted_pictures import pasted_at
from tests.formats.test_workbook import with_sheet_changed

RECORD = (Path(__file__).parents[1] / "data" / "record-v1.json").read_bytes()
WORKBOOK = deck_workbook(STANDARD_DECK[:9])
PICTURED = pasted_at("H2", "H3")
VIEW = Game.new(seed=1).view(0)
SCRAPS = [
    *"\"',;|\t\r\n\0 {}[]:-=<>/\\²٣İ\ufeff\u202e\ud800🦤",
    *("sep=", "r3", "a", "x:", "qty", "top", "name", "roja", "null", "1e999", "9" * 5000),
    *("\\ud800", "NaN", "true", "-1", "pass"),
]
JSON_VALUES = [None, True, -1, 10**30, 1.5, "", "\ud800", "x" * 2000, [], [[]], {}, {"es": 1}]


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 3, 40])
        text = (
            text[:start]
            + rng.choice(["", text[start:end] * 2, *rng.sample(SCRAPS, 4)])
            + text[end:]
        )
    return text


def mutated_file(data, rng):
    encoding = rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"])
    return mutated(data.decode("utf-8-sig"), rng).encode(encoding, "replace")


def with_a_wrong_value(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.1:
        return rng.choice(JSON_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_a_wrong_value(value[key], rng)
    return value


def load_and_save(data):
    Record.from_json(data).to_json().encode()


PARSERS = {
    "moves": lambda rng: VIEW.check(Move.parse(mutated("y2-r2:lighthouse", rng))),
    "typed moves": lambda rng: VIEW.check(as_notation(mutated("roja grande a la mesa", rng), VIEW)),
    "pyramids": lambda rng: read_piece(mutated("roja grande", rng)),
    "colours": lambda rng: column_named(mutated("marco", rng)) or read_colour(mutated("a", rng)),
    "CSV": lambda rng: deck_csv(parse_deck(mutated_file(deck_csv(STANDARD_DECK[:9]), rng))),
    "workbooks": lambda rng: parse_deck(
        with_sheet_changed(WORKBOOK, lambda xml: mutated_file(xml, rng))
    ),
    "drawings": lambda rng: parse_deck(
        with_sheet_changed(PICTURED, lambda xml: mutated_file(xml, rng), part="drawings/")
    ),
    "archives": lambda rng: parse_deck(
        mutated(WORKBOOK.decode("latin-1"), rng).encode("latin-1", "replace")
    ),
    "records": lambda rng: load_and_save(mutated_file(RECORD, rng)),
    "records' values": lambda rng: load_and_save(
        json.dumps(with_a_wrong_value(json.loads(RECORD), rng))
    ),
}


@pytest.mark.parametrize("tries", [60, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("parser", PARSERS)
def test_only_a_game_error_comes_out(parser, tries):
    messages = []
    for seed in range(tries):
        try:
            PARSERS[parser](random.Random(seed))
        except GameError as error:
            messages += [Words(language).error(error).encode() for language in ("en", "es")]
    assert len(messages) > tries / 4
    assert max(map(len, messages)) < 10_000
