import io
import re
import subprocess
import zipfile
from datetime import datetime, time
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from piramides import STANDARD_DECK, Card, FormatError, Words, load_deck
from piramides.formats import deck_csv, parse_deck
from piramides.formats.deck_file import parse_deck_file
from piramides.formats.sheet import deck_rows
from piramides.formats.workbook import deck_workbook
from tests.programs import program

ROWS = list(deck_rows(STANDARD_DECK))
ODD_NAMES = ["=1+1", "'=x", "1-2", "007", 'a "b", c; d', "Ñandú 🦤"]
ODD_DECK = (
    *(Card.new(f"c{n}", "red", ["r3", "r2", "r1"], name, name) for n, name in enumerate(ODD_NAMES)),
    *STANDARD_DECK,
)


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.active.append(["Read me: the top of each figure goes in the last column."])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet_changed(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return file.getvalue()


SAVED_FORMS = {
    "a later sheet": lambda: workbook(cards=ROWS),
    "a title and a margin": lambda: workbook(cards=[["Mine"], [], *([None, *row] for row in ROWS)]),
    "beside a key": lambda: workbook(key=[["name", "colour"], ["r", "red"]], cards=ROWS),
    "beside an empty template": lambda: workbook(template=ROWS[:1], cards=ROWS),
    "beside a hidden draft": lambda: workbook(["draft"], draft=ROWS[:12], cards=ROWS),
    "a wrong stated size": lambda: with_sheet_changed(
        workbook(cards=ROWS),
        lambda xml: re.sub(rb'dimension ref=".*?"', b'dimension ref="A1"', xml),
    ),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_workbook_as_people_save_it_gives_the_same_deck(form):
    assert parse_deck(SAVED_FORMS[form]()) == STANDARD_DECK


def test_numbers_in_cells_are_read_as_typed():
    header = ["id", "name", "frame", "bottom", "middle", "top", "copies"]
    deck = parse_deck(workbook(cards=[header, [7, 1984, "red", "r3", "r2", "r1", 9.0]]))
    assert (deck[0].id, deck[8].id, deck[0].name()) == ("7", "7-9", "1984")


FAULTS = {
    "two decks": (lambda: workbook(a=ROWS, b=ROWS[:12]), "The sheets “a” and “b” all hold cards"),
    "no deck": (workbook, "No header"),
    "a bad row": (lambda: workbook(a=[[], *ROWS, ["x", "", "", "pink"]]), "Row 33: “pink”"),
    "cut short": (lambda: workbook(a=ROWS)[:2000], "damaged"),
    "old Excel": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .xlsx"),
    "bad XML": (lambda: with_sheet_changed(workbook(a=ROWS), lambda xml: xml[:-99]), "damaged"),
    "a bomb": (
        lambda: with_sheet_changed(workbook(), lambda xml: xml + b" " * 3_000_000),
        "unpacked, it may have 2 MB",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(fault):
    make, message = FAULTS[fault]
    with pytest.raises(FormatError, match=message):
        parse_deck(make())


def test_an_exported_workbook_has_no_formula_and_reads_back_the_same():
    data = deck_workbook(ODD_DECK)
    cells = [cell for row in load_workbook(io.BytesIO(data)).active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert parse_deck(data) == ODD_DECK


def test_the_command_writes_the_type_that_the_name_promises(run):
    assert run("deck", "export", "mine.XLSX").status == 0
    assert zipfile.is_zipfile("mine.XLSX")
    assert load_deck("mine.XLSX") == STANDARD_DECK
    for command in (("deck", "export", "mine.ods"), ("print", "mine.png")):
        assert "wrong type of file" in run(*command).err
        assert not Path(command[-1]).exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("xlsx", "xlsx"),
        ("xlsx", "csv"),
        ("xlsx", "csv:Text - txt - csv (StarCalc):59,34,1"),  # Semicolons, Windows-1252.
        ("xlsx", "csv:Text - txt - csv (StarCalc):9,34,65535"),  # Tabs, UTF-16.
        ("csv", "xlsx"),
    ],
)
def test_a_deck_saved_by_libreoffice_is_the_same(source, target, tmp_path):
    deck = ODD_DECK if source == target else STANDARD_DECK
    Path(f"deck.{source}").write_bytes((deck_csv if source == "csv" else deck_workbook)(deck))
    office = program("soffice", package="LibreOffice Calc")
    options = ["--headless", f"-env:UserInstallation={tmp_path.as_uri()}/profile"]
    options += ["--infilter=CSV:44,34,76"] if source == "csv" else []
    command = [office, *options, "--convert-to", target, "--outdir", "saved", f"deck.{source}"]
    subprocess.run(command, check=True, capture_output=True)
    [saved] = Path("saved").iterdir()
    assert load_deck(saved) == deck


def test_a_name_that_the_spreadsheet_converted_gets_a_warning():
    names = [datetime(2026, 2, 1), 0.5, time(10, 30), "#N/A"]
    rows = [[row[0], name, *row[2:]] for row, name in zip(ROWS[1:], names, strict=False)]
    [warning] = parse_deck_file(workbook(cards=[ROWS[0], *rows, *ROWS[5:]])).warnings
    assert "rows 2, 3, 4 and 5" in str(warning)


def test_the_template_is_in_its_readers_language():
    data = deck_workbook(STANDARD_DECK, Words("es"))
    header, rocket = list(load_workbook(io.BytesIO(data)).active.values)[:2]
    assert (header[3:5], rocket[3:5]) == (("marco", "abajo"), ("rojo", "amarilla grande"))
    file = parse_deck_file(data)
    assert (file.deck, file.warnings) == (STANDARD_DECK, [])
