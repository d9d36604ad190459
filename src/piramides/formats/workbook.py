"""A deck's sheet in an `.xlsx` workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from piramides.formats import sheet
from piramides.formats.files import MEGABYTE, FormatError
from piramides.formats.sheet import Line, Sheet
from piramides.locales import printable
from piramides.rules import Card, Colour, Piece
from piramides.rules.deck import MAX_CARDS

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_UNPACKED_MEGABYTES = 2
MAX_TAGS = 60_000
"""Of XML. Reading takes time for each, and the largest deck needs a tenth as many."""

MAX_ROWS, MAX_COLUMNS = 2000, 100
"""The part of a sheet that is read. Programs often store blank cells far beyond the table."""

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
    return sheet.read_sheet(lines, header_line)


def deck_workbook(deck: Iterable[Card]) -> bytes:
    """Write a deck as a workbook, with lists from which to pick colours and pyramids."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    cards = workbook.worksheets[0]
    cards.title, cards.freeze_panes = "Pirámides", "A2"
    for number, row in enumerate(sheet.deck_rows(deck), start=1):
        for column, text in enumerate(row, start=1):
            cell = cards.cell(number, column, printable(text))
            cell.data_type, cell.number_format = "s", "@"  # Never a formula or a date.
            if number == 1:
                cell.font = Font(bold=True)
    for letter in "ABC":
        cards.column_dimensions[letter].width = 22
    for cells, choices in (("D2:D", Colour), ("E2:G", Piece)):
        choice = DataValidation("list", formula1=f'"{",".join(choices)}"', allow_blank=True)
        choice.add(f"{cells}{MAX_CARDS + 1}")
        cards.add_data_validation(choice)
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
    texts = (
        ["" if value is None else str(value) for value in row] if row.count(None) < len(row) else ()
        for row in rows
    )
    return list(sheet.filled_lines(texts))
