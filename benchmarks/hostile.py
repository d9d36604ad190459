"""The costliest bodies that we can think of within the size limits, each with its route."""

import io
import json
import zipfile
from collections.abc import Iterator

from piramides import STANDARD_DECK, Card, Game, Player, Record, decks
from piramides.formats.deck_file import MAX_MEGABYTES
from piramides.formats.files import MEGABYTE
from piramides.formats.schema import CardJson
from piramides.formats.workbook import MAX_TAGS, MAX_UNPACKED_MEGABYTES, deck_workbook

HEADER = b"name,frame,bottom,middle,top\n"


def filled(start: bytes, item: bytes, end: bytes, size: int) -> bytes:
    return start + item * ((size - len(start) - len(end)) // len(item)) + end


def workbook_with(part: str, before: bytes, extra: bytes, padding: int = 0) -> bytes:
    """Return a workbook with too few cards, more XML in one of its parts, and perhaps bulk."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(deck_workbook(STANDARD_DECK[:1]))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(before, extra + before) if part in name else xml)
        if padding:
            new.writestr("xl/media/image1.png", bytes(padding), zipfile.ZIP_STORED)
    return file.getvalue()


def record_with_a_bad_last_move() -> bytes:
    fields = json.loads(Record((Player(), Player()), Game.new(seed=0)).to_json())
    return json.dumps(fields | {"moves": ["r3-g3", "b3-k3", "r3-t", "b3-t"] * 749 + ["?"]}).encode()


def print_order() -> bytes:
    cards: list[Card] = list(decks.generate(200, seed=0))
    return json.dumps({"deck": [CardJson.of(card).model_dump() for card in cards]}).encode()


def bodies() -> Iterator[tuple[str, str, bytes]]:
    """Yield a name, a route and a body that must be refused."""
    body, deck, record = 512 * 1024, MEGABYTE, MEGABYTE
    rooms = {
        "empty cards": filled(b'{"seats":[],"deck":[', b"{},", b"{}]}", body),
        "2,400 empty cards": b'{"seats":[],"deck":[' + b"{}," * 2400 + b"{}]}",
        "unknown rules": json.dumps({"seats": [], "rules": dict.fromkeys(range(4900))}).encode(),
        "a long name": filled(b'{"seats":[{"kind":"human","name":"', "ñ".encode(), b'"}]}', body),
        "deep lists": b"[" * 4900,
    }
    records = {
        "empty cards": filled(b'{"version":1,"deck":[', b"{},", b"{}]}", record),
        "short moves": filled(b'{"version":1,"moves":[', b'"ab",', b'""]}', record),
        "a long name": filled(
            '{"version":1,"players":[{"name":"🦤'.encode(), b"a", b'"}]}', record
        ),
        "a bad last move": record_with_a_bad_last_move(),
    }
    tags, unpacked = MAX_TAGS - 1000, MAX_UNPACKED_MEGABYTES * MEGABYTE
    largest = MAX_MEGABYTES * MEGABYTE
    sheets = {
        "rows of z": filled(HEADER, b"z\n", b"", deck),
        "blank rows": filled(HEADER, b"\n", b"", deck),
        "blank cells": filled(HEADER, b",", b"z", deck),
        "headings": filled(b"", "ñ,á;é|ú\t".encode() * 19 + b"\n", b"", deck),
        "long cells": HEADER + (b",".join(["ﷺ".encode() * 340] * 5) + b"\n") * 200,
        "quotes": HEADER + (b'"' + "ñ,".encode() * 50 + b'\n"\n') * 6000,
        "text as large as a workbook": filled(HEADER, b"z\n", b"", largest),
        "the largest workbook": workbook_with(
            "sheet1", b"</sheetData>", b"", padding=largest - deck
        ),
        "a workbook bomb": workbook_with("sheet1", b"</sheetData>", b" " * 200 * unpacked),
        "a workbook of cells": workbook_with("sheet1", b"</row></sheetData>", b"<c/>" * tags),
        "a workbook of styles": workbook_with("styles", b"</cellXfs>", b"<xf/>" * tags),
    }
    for route, named in (
        ("/api/rooms", rooms),
        ("/ui/replay_a_record", records),
        ("/ui/read_a_deck", sheets),
    ):
        for name, content in named.items():
            yield name, route, content
