"""Finding the table of cards among the rows of a CSV file or of a workbook's sheet."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, islice
from operator import itemgetter

from piramides.formats.deck_terms import column_named, looks_like_a_card, pasted_row
from piramides.formats.files import FormatError
from piramides.rules import Card, GameError
from piramides.rules.deck import MAX_CARDS

REQUIRED = ("frame", "bottom", "middle", "top")
NAME_COLUMNS = ("name", "name_es", "name_en")
MAX_CELLS = 8000
"""How many filled cells a sheet may have: 40 columns for each card of the largest deck."""

_LINES_SEARCHED_FOR_HEADER = 100
_LONGEST_CELL = 200
"""Any cell that is read is refused long before this length, so the rest is not looked at."""


@dataclass(frozen=True, slots=True)
class Line:
    """A row of a sheet, before its columns are known."""

    number: int
    """As a spreadsheet shows it, counting from 1."""

    cells: dict[int, str]
    """The filled cells, by column."""

    width: int
    merged: dict[int, str] = field(default_factory=dict)
    """The cells of rows above that are merged down into this one."""


@dataclass(frozen=True, slots=True)
class Header:
    line: Line
    columns_named: int

    @property
    def is_complete(self) -> bool:
        return {name for name, _ in _named_columns(self.line).values()} >= {*REQUIRED}


@dataclass(frozen=True, slots=True)
class Row:
    """A card's row."""

    number: int
    cells: dict[str, str]


@dataclass(slots=True)
class Sheet:
    """The rows under a header, and what was skipped in reading them."""

    rows: list[Row]
    columns: dict[str, int]
    headings: dict[str, str]
    warnings: list[GameError] = field(default_factory=list)
    faults: list[FormatError] = field(default_factory=list)
    """One for each card that could not be made a row."""

    images: dict[int, bytes] = field(default_factory=dict)
    """The file of each pasted picture, by the number of its card's row."""


def filled_lines(rows: Iterable[Sequence[str]]) -> Iterator[Line]:
    """Number the rows, and yield those that are not blank. Refuse too large a sheet."""
    filled = 0
    for number, row in filter(itemgetter(1), enumerate(rows, start=1)):
        if not any(row):
            continue
        if (filled := filled + len(row) - row.count("")) > MAX_CELLS:
            raise FormatError("sheet_too_large", cells=MAX_CELLS, cards=MAX_CARDS)
        if cells := {at: text for at in compress(count(), row) if (text := row[at].strip())}:
            yield Line(number, cells, len(row))


def find_header(lines: Iterable[Line]) -> Header | None:
    """Find the first of the lines that name the most columns, if any names two."""
    headers = [
        Header(line, len({name for name, _ in _named_columns(line).values()}))
        for line in islice(lines, _LINES_SEARCHED_FOR_HEADER)
        if len(line.cells) > 1
    ]
    best = max(headers, key=lambda header: header.columns_named, default=None)
    return best if best and best.columns_named > 1 else None


def read_sheet(lines: Sequence[Line], header: Line) -> Sheet:
    """Key each row's cells by column. Warn of every column that is not read."""
    header = Line(header.number, header.merged | header.cells, header.width)
    columns = _column_indices(header)
    headings = {name: _tidied(header.cells[at]) for name, at in columns.items()}
    sheet, skipped = Sheet([], columns, headings), {*header.cells}
    for line in lines:
        if line.number < header.number and looks_like_a_card([*line.cells.values()]):
            cause = FormatError("card_above_header", header=header.number)
            sheet.faults.append(row_fault(line.number, cause))
        if line.number > header.number:
            skipped.update(line.cells)
            shown = line.merged | line.cells
            cells = {name: _tidied(shown.get(at, "")) for name, at in columns.items()}
            is_filled = any(at in line.cells for name, at in columns.items() if name != "picture")
            if is_filled and cells != headings:  # Two pasted lists repeat the header.
                sheet.rows.append(Row(line.number, cells))
            elif looks_like_a_card([*line.cells.values()]):
                sheet.faults.append(row_fault(line.number, FormatError("card_beside_table")))
    if names := [_heading(header, at) for at in sorted(skipped - {*columns.values()})]:
        sheet.warnings.append(FormatError("skipped_columns", count=len(names), columns=names))
    return sheet


def deck_rows(deck: Iterable[Card]) -> Iterator[list[str]]:
    """Yield the header and the rows with which a deck is exported. Pictures come last, if any."""
    cards = list(deck)
    width = None if any(card.picture for card in cards) else -1
    yield ["id", "name_es", "name_en", *REQUIRED, "picture"][:width]
    for card in cards:
        figure, picture = map(str, card.figure), "" if pasted_row(card.picture) else card.picture
        yield [card.id, card.name_es, card.name_en, card.frame.value, *figure, picture][:width]


def row_fault(number: int, cause: GameError) -> FormatError:
    return FormatError("in_row", row=number, cause=cause)


def deck_faults(faults: Sequence[GameError]) -> FormatError:
    """Gather faults into one error, by row. Those of the whole deck come first."""
    in_order = sorted(faults, key=lambda fault: fault.params.get("row", 0))
    return FormatError("deck_faults", count=len(faults), faults=in_order)


def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split())[:_LONGEST_CELL])


def _heading(header: Line, at: int) -> str:
    """Name a column by its heading in quotation marks, or else by its letters."""
    if at in header.cells:
        return f"“{_tidied(header.cells[at])[:40]}”"
    letters = ""
    while at >= 0:
        letters, at = chr(ord("A") + at % 26) + letters, at // 26 - 1
    return letters


def _named_columns(line: Line) -> dict[int, tuple[str, int]]:
    headings = (line.merged | line.cells).items()
    return {at: named for at, heading in headings if (named := column_named(heading))}


def _column_indices(header: Line) -> dict[str, int]:
    """Map each column to the index of its surest heading. Refuse a repeated or missing column."""
    named, columns, faults = _named_columns(header), {}, []
    for found in sorted({*named.values()}):
        if found[0] not in columns:
            places = [at for at in named if named[at] == found]
            if len(places) > 1 and found[0] != "picture":  # A picture never stops a deck.
                headings = [_heading(header, at) for at in places]
                faults.append(FormatError("repeated_column", headings=headings))
            columns[found[0]] = places[0]
    if missing := [column for column in REQUIRED if column not in columns]:
        faults.append(FormatError("missing_columns", count=len(missing), columns=missing))
    if faults:
        raise deck_faults([row_fault(header.number, fault) for fault in faults])
    return columns
