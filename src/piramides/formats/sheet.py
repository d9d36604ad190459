"""Finding the table of cards in a CSV file, however a spreadsheet saved it."""

import csv
import io
from dataclasses import dataclass

from piramides.formats.deck_terms import column_named
from piramides.formats.files import FormatError, decode

REQUIRED = ("frame", "bottom", "middle", "top")
_DELIMITERS = ",;\t"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_SEARCHED_FOR_HEADER = 100


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """The row's number as a spreadsheet shows it, counting from 1."""

    cells: dict[str, str]


def read_rows(data: bytes) -> list[Row]:
    """Return the non-blank rows under the header, with their cells keyed by column."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise FormatError("workbook_not_csv")
    text = decode(data)
    if not text.strip():
        raise FormatError("file_empty")
    rows, header_index = _find_header(text)
    columns = _column_indices(rows[header_index], header_index + 1)
    found = []
    for number, row in enumerate(rows[header_index + 1 :], start=header_index + 2):
        cells = {name: " ".join("".join(row[at : at + 1]).split()) for name, at in columns.items()}
        if any(cells.values()):
            found.append(Row(number, cells))
    return found


def _find_header(text: str) -> tuple[list[list[str]], int]:
    """Split the text into rows, and return them with the index of the header.

    It tries each delimiter, and takes as the header the row that names the most columns.
    """
    best: tuple[list[list[str]], int] | None = None
    most_columns, unreadable = 1, None
    for delimiter in _DELIMITERS:
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            rows = list(reader)
        except csv.Error:
            unreadable = FormatError("bad_csv", line=reader.line_num)
            continue
        for index, row in enumerate(rows[:_ROWS_SEARCHED_FOR_HEADER]):
            named = {column[0] for column in map(column_named, row) if column}
            if len(named) > most_columns:
                best, most_columns = (rows, index), len(named)
    if best is None:
        raise unreadable or FormatError("no_header")
    return best


def _column_indices(header: list[str], number: int) -> dict[str, int]:
    """Map each column to its index in the header. Refuse a repeated or missing column."""
    named = [column_named(heading) for heading in header]
    columns = {}
    for column in dict.fromkeys(found[0] for found in named if found):
        wanted = (column, (column, False) not in named)
        places = [at for at, found in enumerate(named) if found == wanted]
        if len(places) > 1:
            cause = FormatError("repeated_column", headings=[header[at] for at in places])
            raise FormatError("in_row", row=number, cause=cause)
        columns[column] = places[0]
    if missing := [column for column in REQUIRED if column not in columns]:
        cause = FormatError("missing_columns", count=len(missing), columns=missing)
        raise FormatError("in_row", row=number, cause=cause)
    return columns
