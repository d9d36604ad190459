"""A worksheet's cells as their author sees them, which is not always how they are stored."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time
from typing import Any
from xml.etree.ElementTree import Element

from piramides.formats import sheet
from piramides.formats.sheet import Line

MAX_ROWS, MAX_COLUMNS = 2000, 100
"""The part of a sheet that is read. Programs often store blank cells far beyond the table."""

Place = tuple[int, int]
"""A row, counting from 1, and a column, counting from 0."""

_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")
"""How Excel stores a pasted carriage return and the like, which it does not show."""

_WHOLE_NUMBER_FORMAT = re.compile(r"General|@|0+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cells:
    lines: list[Line]
    converted: set[Place]
    """The dates, fractions, errors and so on, whose look depends on the author's spreadsheet."""


def read_cells(worksheet: Any) -> Cells:
    """Read one of openpyxl's read-only worksheets."""
    converted: set[Place] = set()

    def texts(row: Iterable[Any]) -> list[str]:
        shown = {}
        for cell in [cell for cell in row if cell.value is not None]:
            shown[cell.column - 1] = _text(cell)
            if not _is_as_typed(cell):
                converted.add((cell.row, cell.column - 1))
        return [shown.get(at, "") for at in range(max(shown, default=-1) + 1)]

    rows = worksheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS)
    return Cells(list(sheet.filled_lines(map(texts, rows))), converted)


def merged_down(worksheet: Element) -> dict[Place, int]:
    """Map the first cell of each merged range to the range's last row."""
    ranges = (one.attrib["ref"].split(":") for one in worksheet.iterfind("*/{*}mergeCell"))
    return {place_of(corners[0]): place_of(corners[-1])[0] for corners in ranges}


def as_shown(
    lines: Iterable[Line], last_rows: dict[Place, int], pictures: Container[Place]
) -> Iterator[Line]:
    """Show a merged cell in each of its rows, and drop the text that stands in for a picture."""
    above: dict[int, tuple[str, int]] = {}
    for line in lines:
        cells = {at: text for at, text in line.cells.items() if (line.number, at) not in pictures}
        merged = {at: text for at, (text, last) in above.items() if line.number <= last}
        # LibreOffice keeps what a merged range hides.
        if cells := {at: text for at, text in cells.items() if at not in merged}:
            yield replace(line, cells=cells, merged=merged)
        above |= {at: (text, last_rows.get((line.number, at), 0)) for at, text in cells.items()}


def rows_of(worksheet: Element) -> Iterator[tuple[int, Element]]:
    """Yield each stored row with its number, which a file may leave implied."""
    number = 0
    for row in worksheet.iterfind("{*}sheetData/{*}row"):
        number = int(float(row.get("r", number + 1)))
        yield number, row


def is_hidden(row: Element) -> bool:
    return row.get("hidden") in ("1", "true")


def place_of(reference: str) -> Place:
    """Convert a reference such as `B7`."""
    from openpyxl.utils import coordinate_to_tuple

    row, column = coordinate_to_tuple(reference)
    return row, column - 1


def _text(cell: Any) -> str:
    match cell.value:
        case bool():
            return str(cell.value).upper()
        case int() | float():
            digits = len(cell.number_format) if not cell.number_format.strip("0") else 1
            return f"{cell.value:.15g}".zfill(min(digits, 40))  # Spreadsheets show 15 figures.
        case datetime() if cell.value.time() == time():
            return str(cell.value.date())
    return _ESCAPED_CONTROL.sub(" ", str(cell.value))


def _is_as_typed(cell: Any) -> bool:
    if cell.data_type == "n":
        return cell.value % 1 == 0 and bool(_WHOLE_NUMBER_FORMAT.fullmatch(cell.number_format))
    return bool(cell.data_type == "s")
