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
from tests.formats.test_deck_file import DECKS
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


def with_sheet_changed(data, change, part="worksheets/"):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return file.getvalue()


def edited(edit, rows=ROWS):
    """A workbook of cards, after a function has changed its sheet."""
    book = Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def strict(data):
    """The workbook as Excel's Strict Open XML."""

    def change(xml):
        for family in (b"spreadsheetml", b"officeDocument", b"drawingml"):
            usual = b"http://schemas.openxmlformats.org/%s/2006/" % family
            xml = xml.replace(usual, b"http://purl.oclc.org/ooxml/%s/" % family)
        xml = xml.replace(b"<workbookPr ", b'<workbookPr dateCompatibility="0" ')
        return xml.replace(b"<workbook ", b'<workbook conformance="strict" ')

    return with_sheet_changed(data, change, part=".")


def merge_frames(sheet):
    for first in range(2, 32, 6):
        sheet.merge_cells(f"D{first}:D{first + 5}")


def merge_header(sheet):
    sheet.insert_rows(1)
    for letter in "ABCD":
        sheet[f"{letter}1"] = sheet[f"{letter}2"].value
        sheet.merge_cells(f"{letter}1:{letter}2")
    sheet["E1"] = "Figure"
    sheet.merge_cells("E1:G1")


def merge_last_card(sheet):
    for letter in "ABCDEFG":
        sheet.merge_cells(f"{letter}31:{letter}32")
    sheet["J32"] = "a note"


SAVED_FORMS = {
    "Strict Open XML": lambda: strict(workbook(cards=ROWS)),
    "frames merged down": lambda: edited(merge_frames),
    "a header of two rows": lambda: edited(merge_header),
    "a card of two rows": lambda: edited(merge_last_card),
    "a hyperlink": lambda: edited(lambda sheet: setattr(sheet["B2"], "hyperlink", "notes.txt")),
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


def test_whole_numbers_that_are_stored_as_fractions_make_ids():
    assert [card.id for card in load_deck(DECKS / "sheets-ids.xlsx")[:3]] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("value", "style", "name", "warnings"),
    [
        (7, "000", "007", []),
        (1e14, "General", "100000000000000", []),
        ("1.5", "@", "1.5", []),
        ("Big_x000D_\ncat", "General", "Big cat", []),
        (0.1 + 0.7, "General", "0.8", ["converted_names"]),
        (1, "0%", "1", ["converted_names"]),
        (True, "General", "TRUE", ["converted_names"]),
        (datetime(2026, 2, 1), "d-mmm", "2026-02-01", ["converted_names"]),
    ],
)
def test_a_name_is_read_as_it_is_shown_or_gets_a_warning(value, style, name, warnings):
    def edit(sheet):
        sheet["B2"], sheet["B2"].number_format = value, style

    file = parse_deck_file(edited(edit))
    assert (file.deck[0].name_es, [one.code for one in file.warnings]) == (name, warnings)


def test_a_hidden_card_is_kept_with_a_warning():
    file = parse_deck_file(edited(lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True)))
    assert file.deck == STANDARD_DECK
    assert "row 3 is hidden" in str(*file.warnings)


def with_parts(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO(workbook(a=ROWS))
    with zipfile.ZipFile(file, "a", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


FAULTS = {
    "a bomb of a picture": (
        lambda: with_parts({"xl/media/a.png": bytes(17 << 20)}),
        "Its pictures",
    ),
    "a huge index": (lambda: with_parts({f"{n:0999}": b"" for n in range(300)}), "damaged"),
    "an odd compression": (lambda: with_parts({"a": b"a"}, zipfile.ZIP_BZIP2), "damaged"),
    "too large": (lambda: workbook(a=ROWS) + bytes(16 << 20), "^The file is too large"),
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


def test_a_name_that_xml_forbids_gives_a_sound_workbook():
    card = Card.new("a", "red", ["r3", "r2", "r1"], "a\uffff\ufffe\x01\ud800b")
    assert (
        parse_deck(deck_workbook([card, *STANDARD_DECK]))[0].name() == "a\ufffd\ufffd\ufffd\ufffdb"
    )
