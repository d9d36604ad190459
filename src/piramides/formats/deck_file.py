"""Decks as CSV files."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from piramides.formats.deck_terms import normalised_words, read_colour, read_piece
from piramides.formats.files import FilePath, FormatError, check_size, read_capped
from piramides.formats.sheet import REQUIRED, Row, read_rows
from piramides.rules import Card, Deck, GameError
from piramides.rules.card import check_figure, check_id, check_name
from piramides.rules.deck import check_deck_size

MAX_MEGABYTES = 1
COLUMNS = ("id", "name_es", "name_en", *REQUIRED)

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")

T = TypeVar("T")


def load_deck(path: FilePath) -> Deck:
    """Read a deck from a CSV file. Raises `FormatError`, which lists every fault."""
    try:
        return parse_deck(read_capped(path, MAX_MEGABYTES))
    except FormatError as error:
        raise FormatError("in_file", file=path, cause=error) from error


def parse_deck(data: bytes) -> Deck:
    """Read a deck from the bytes of a CSV file. Raises `FormatError`, which lists every fault."""
    check_size(data, MAX_MEGABYTES)
    rows = read_rows(data)
    reader = _CardReader(taken_ids={_given_id(row) for row in rows})
    cards = [reader.card(row) for row in rows]
    try:
        check_deck_size(len(rows))
    except GameError as error:
        reader.faults.append(error)
    if reader.faults:
        raise FormatError("deck_faults", count=len(reader.faults), faults=reader.faults)
    return Deck(card for card in cards if card)


def deck_csv(deck: Iterable[Card]) -> bytes:
    """Write a deck as CSV, in UTF-8 with a BOM. Without the BOM, Excel would garble accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for card in deck:
        cells = (card.id, card.name_es, card.name_en, card.frame, *card.figure)
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")


class _CardReader:
    """Turns rows into cards, and carries on past each fault so as to report them all."""

    def __init__(self, taken_ids: set[str]) -> None:
        self.faults: list[GameError] = []
        self._taken_ids = taken_ids
        self._row_of_id: dict[str, int] = {}
        self._suffixes = count(2)

    def card(self, row: Row) -> Card | None:
        faults_before = len(self.faults)
        name, spanish, english = (_text(row, key) for key in ("name", "name_es", "name_en"))
        spanish, english = spanish or name, english or name
        card_id = _given_id(row) or self._new_id(english or spanish or f"card {row.number}")
        self._check(row, check_id, card_id)
        self._check(row, check_name, max(spanish, english, key=len))
        if (first := self._row_of_id.setdefault(card_id, row.number)) != row.number:
            self._add_fault(row, FormatError("id_used_in_row", id=card_id, row=first))
        frame = self._read_cell(row, "frame", read_colour)
        pieces = [self._read_cell(row, column, read_piece) for column in REQUIRED[1:]]
        figure = tuple(piece for piece in pieces if piece)
        if len(figure) == len(pieces):
            self._check(row, check_figure, figure)
        if frame is None or len(self.faults) > faults_before:
            return None
        return Card(card_id, frame, figure, spanish, english)

    def _new_id(self, name: str) -> str:
        """Make an unused id from a card's name."""
        stem = "-".join(filter(str.isascii, normalised_words(name)))[:32].rstrip("-") or "card"
        card_id = stem
        while card_id in self._taken_ids:
            card_id = f"{stem}-{next(self._suffixes)}"
        self._taken_ids.add(card_id)
        return card_id

    def _read_cell(self, row: Row, column: str, read: Callable[[str], T]) -> T | None:
        try:
            if not row.cells[column]:
                raise FormatError("empty_cell", column=column)
            return read(row.cells[column])
        except GameError as error:
            self._add_fault(row, error)
            return None

    def _check(self, row: Row, check: Callable[[T], None], value: T) -> None:
        try:
            check(value)
        except GameError as error:
            self._add_fault(row, error)

    def _add_fault(self, row: Row, cause: GameError) -> None:
        self.faults.append(FormatError("in_row", row=row.number, cause=cause))


def _text(row: Row, column: str) -> str:
    """Return a cell's text, without the apostrophe that `deck_csv` puts before a formula."""
    cell = unicodedata.normalize("NFC", row.cells.get(column, ""))
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _given_id(row: Row) -> str:
    return _text(row, "id").lower()
