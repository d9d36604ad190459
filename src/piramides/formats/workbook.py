"""A deck's sheet in an `.xlsx` workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from piramides.formats import sheet
from piramides.formats.files import MEGABYTE, FormatError
from piramides.formats.sheet import Line, Sheet
from piramides.locales import Words, printable
from piramides.rules import Card, Colour, Piece
from piramides.rules.deck import MAX_CARDS

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_UNPACKED_MEGABYTES = 2
MAX_TAGS = 60_000
"""Of XML. Reading takes time for each, and the largest deck needs a tenth as many."""

MAX_ROWS, MAX_COLUMNS = 2000, 100
"""The part of a sheet that is read. Programs often store blank cells far beyond the table."""

_CONVERTED = re.compile(r"(\d+-\d+-\d+ )?\d+:\d+:\d+|-?\d+\.\d+|#[A-Z/0]+[!?]?")
_ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE))


def read_workbook(data: bytes) -> Sheet:
    """Read the one sheet that holds cards. A hidden one counts only if no visible one does."""
    found = []
    for title, is_visible, lines in _sheets(data):
        if header := sheet.find_header(lines):
            has_rows = lines[-1].number > header.line.number
            found.append(((header.is_complete, has_rows, is_visible), title, lines, header.line))
    if not found:
        raise FormatError("no_header")
    rank, _, lines, header_line = max(found, key=lambda candidate: candidate[0])
    titles = [f"“{title}”" for other_rank, title, _, _ in found if other_rank == rank]
    if len(titles) > 1 and rank[0]:
        raise FormatError("several_sheets", sheets=titles)
    cards = sheet.read_sheet(lines, header_line)
    if rows := _rows_with_converted_names(cards):
        cards.warnings.append(FormatError("converted_names", count=len(rows), rows=rows))
    return cards


def deck_workbook(deck: Iterable[Card], words: Words | None = None) -> bytes:
    """Write a deck as a workbook in a language, with instructions and lists to pick from."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    words, workbook = words or Words(), Workbook()
    terms: dict[str, str] = {column: words(f"deck.column.{column}") for column in sheet.REQUIRED}
    terms |= {colour: words(f"colour.{colour}") for colour in Colour}
    terms |= {piece: words(f"piece.{piece}").partition(" ")[2] for piece in Piece}
    cards = workbook.worksheets[0]
    cards.title, cards.freeze_panes = "Pirámides", "A2"
    for number, row in enumerate(sheet.deck_rows(deck), start=1):
        row[3:7] = [terms[term] for term in row[3:7]]
        for column, text in enumerate(row, start=1):
            cell = cards.cell(number, column, printable(text))
            cell.data_type, cell.number_format = "s", "@"  # Never a formula or a date.
            if number == 1:
                cell.font = Font(bold=True)
    cards["H1"], cards["H1"].font = words("deck.column.picture"), Font(bold=True)
    for letter in "ABCDEFGH":
        cards.column_dimensions[letter].width = 20
    for cells, choices in (("D2:D", Colour), ("E2:G", Piece)):
        listed = ",".join(terms[one] for one in choices)
        choice = DataValidation("list", formula1=f'"{listed}"', allow_blank=True)
        choice.add(f"{cells}{MAX_CARDS + 1}")
        cards.add_data_validation(choice)
    notes = workbook.create_sheet(words("deck.notes.title"))
    for note in ("rows", "figure", "names", "id", "picture"):
        notes.append([words(f"deck.notes.{note}")])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _sheets(data: bytes) -> list[tuple[str, bool, list[Line]]]:
    """Return each sheet's title, whether it is visible, and its lines."""
    try:
        _check_unpacked_size(data)
        from openpyxl import load_workbook

        # It warns of each feature that it would not keep, but we never save this workbook.
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(workbook):
                return [
                    (one.title, one.sheet_state == "visible", _lines(one))
                    for one in workbook.worksheets
                ]
    except FormatError:
        raise
    except Exception as error:  # A damaged workbook can raise any kind.
        raise FormatError("not_xlsx") from error


def _check_unpacked_size(data: bytes) -> None:
    """Add up the sizes that the archive states. `zipfile` never unpacks more than those."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if (
            sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * MEGABYTE
            or sum(archive.read(part).count(b"<") for part in parts) > MAX_TAGS
        ):
            raise FormatError("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES, tags=MAX_TAGS)


def _lines(worksheet: Any) -> list[Line]:
    rows = worksheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True)
    return list(sheet.filled_lines(map(_texts, rows)))


def _texts(row: tuple[object, ...]) -> list[str]:
    if row.count(None) == len(row):
        return []
    return ["" if value is None else str(value) for value in row]


def _rows_with_converted_names(found: Sheet) -> list[int]:
    """List the rows whose name is a date, a time, a fraction or an error, as Python writes it."""
    return [
        row.number
        for row in found.rows
        if any(_CONVERTED.fullmatch(row.cells.get(name, "")) for name in sheet.NAME_COLUMNS)
    ]
