"""A deck's sheet as a CSV file, however a spreadsheet saved it or a person typed it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from piramides.formats import sheet
from piramides.formats.deck_terms import looks_like_a_card
from piramides.formats.files import FormatError, check_size, decode
from piramides.formats.sheet import Header, Line, Sheet, row_fault
from piramides.rules import Card

MAX_MEGABYTES = 1

_DELIMITERS = ",;\t|"
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;]*(?:\r\n?|\n)', re.IGNORECASE)
"""A first line that Excel obeys and hides."""

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_CHARACTERS_SEARCHED_FOR_HEADER = 30_000
_CELLS_SEARCHED_FOR_A_CARD, _COLUMNS_SEARCHED_FOR_A_CARD = 250, 12


def read_csv(data: bytes) -> Sheet:
    check_size(data, MAX_MEGABYTES)
    text, is_unicode = decode(data)
    delimiters = _DELIMITERS
    if hint := _DELIMITER_HINT.match(text):
        text, delimiters = text[hint.end() :], hint[1].strip(' "\r') + delimiters
    if not text.strip():
        raise FormatError("file_empty")
    header, delimiter = _find_header(text[:_CHARACTERS_SEARCHED_FOR_HEADER], delimiters)
    lines = list(_lines(text, delimiter))
    unclosed = dict(_unclosed_quotes(lines, delimiter))
    lines = [line for line in lines if line.number not in unclosed]
    found = sheet.read_sheet(lines, header.line)
    misread = unclosed | dict(_split_names(lines, header.line, found, delimiter))
    found.rows = [row for row in found.rows if row.number not in misread]
    found.faults += [row_fault(number, cause) for number, cause in misread.items()]
    if not is_unicode:
        found.warnings.insert(0, FormatError("not_unicode"))
    return found


def deck_csv(deck: Iterable[Card]) -> bytes:
    """Write a deck as CSV, in UTF-8 with a BOM. Without the BOM, Excel would garble accents."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row]
        for row in sheet.deck_rows(deck)
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _find_header(text: str, delimiters: str) -> tuple[Header, str]:
    """Return the header that names the most columns, and the delimiter that gives it."""
    found, fault = [], FormatError("no_header")
    for delimiter in dict.fromkeys(delimiters):
        try:
            if header := sheet.find_header(_lines(text, delimiter)):
                found.append((header, delimiter))
        except FormatError as error:
            fault = error
    if not found:
        raise fault
    return max(found, key=lambda pair: pair[0].columns_named)


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for line in sheet.filled_lines(reader):
            cells = {
                at: cell.removeprefix("'") if _FORMULA.match(cell) else cell
                for at, cell in line.cells.items()
            }
            yield Line(line.number, cells, line.width)
    except csv.Error:
        raise FormatError("bad_csv", line=reader.line_num) from None


def _unclosed_quotes(lines: list[Line], delimiter: str) -> Iterator[tuple[int, FormatError]]:
    """Find the rows in which a cell has swallowed a card, as after a stray quotation mark."""
    suspects = (
        (line.number, cell.split("\n"))
        for line in lines
        for cell in line.cells.values()
        if delimiter in cell and ("\n" in cell or len(line.cells) < len(sheet.REQUIRED))
    )
    for number, inside in islice(suspects, _CELLS_SEARCHED_FOR_A_CARD):
        for part in (*inside[:3], inside[-1]):
            if looks_like_a_card(part.split(delimiter, _COLUMNS_SEARCHED_FOR_A_CARD)):
                yield number, FormatError("unclosed_quote", text=inside[0])


def _split_names(
    lines: list[Line], header: Line, found: Sheet, delimiter: str
) -> Iterator[tuple[int, FormatError]]:
    """Find the rows that are wider than the header, if a delimiter may have split their names."""
    names = [found.columns[name] for name in sheet.NAME_COLUMNS if name in found.columns]
    required = [found.columns[name] for name in sheet.REQUIRED]
    figure = required[1:]
    for line in lines:
        if names and line.number > header.number and max(line.cells) >= header.width:
            is_shifted = not looks_like_a_card([line.cells.get(at, "") for at in figure])
            is_a_card = any(at in line.cells for at in required)
            if is_a_card and (is_shifted or header.width - 1 in names):
                yield line.number, FormatError("extra_cells", separator=delimiter)
