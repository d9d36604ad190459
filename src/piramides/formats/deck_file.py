"""Reading a deck from a CSV file or a workbook."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from piramides.formats import workbook
from piramides.formats.csv_sheet import read_csv
from piramides.formats.deck_terms import (
    normalised_words,
    pasted_picture,
    read_colour,
    read_picture,
    read_piece,
)
from piramides.formats.files import FilePath, FormatError, read_capped
from piramides.formats.sheet import NAME_COLUMNS, REQUIRED, Row, Sheet, deck_faults, row_fault
from piramides.rules import Card, Deck, GameError
from piramides.rules.card import MAX_NAME_LENGTH, check_id, check_name, figure_faults
from piramides.rules.deck import MAX_CARDS, check_deck_size

MAX_MEGABYTES = workbook.MAX_MEGABYTES
"""Of either kind of file. A CSV file has a lower limit of its own."""

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class DeckFile:
    deck: Deck
    warnings: list[GameError]
    """What was skipped, or may have been misread."""

    pasted: dict[str, bytes]
    """The PNG or JPEG file of each picture pasted on the sheet, by the `picture` of its cards."""


def load_deck(path: FilePath) -> Deck:
    """Read a deck from a CSV file or an `.xlsx` workbook. A `FormatError` lists the faults."""
    return load_deck_file(path).deck


def load_deck_file(path: FilePath) -> DeckFile:
    """Like `load_deck`, with the warnings too."""
    try:
        return parse_deck_file(read_capped(path, MAX_MEGABYTES))
    except FormatError as error:
        raise FormatError("in_file", file=path, cause=error) from error


def parse_deck(data: bytes) -> Deck:
    """Like `load_deck`, from a file's bytes."""
    return parse_deck_file(data).deck


def parse_deck_file(data: bytes) -> DeckFile:
    sheet = workbook.read_workbook(data) if workbook.is_workbook(data) else read_csv(data)
    reader = _CardReader(sheet)
    copies = [reader.copies(row) for row in sheet.rows]
    has_too_many = sum(copies) > MAX_CARDS
    if has_too_many or not sheet.faults:  # Misplaced cards may be all that a small deck lacks.
        reader.check(None, check_deck_size, sum(copies))
    cards = []
    for row, number in zip(sheet.rows, copies, strict=True):
        cards += reader.cards(row, 1 if has_too_many else number) if number else []
    if faults := [*sheet.faults, *reader.faults]:
        raise deck_faults(faults)
    warnings = [*sheet.warnings, *reader.warnings]
    if unknown := [*dict.fromkeys(reader.unknown_pictures)]:
        warnings.append(FormatError("unknown_pictures", pictures=unknown))
    if unnamed := [row.number for row in sheet.rows if not any(map(row.cells.get, NAME_COLUMNS))]:
        warnings.append(FormatError("unnamed_cards", count=len(unnamed), rows=unnamed))
    return DeckFile(Deck(cards), warnings, reader.pasted)


class _CardReader:
    """Turns rows into cards, and carries on past each fault so as to report them all."""

    def __init__(self, sheet: Sheet) -> None:
        self._headings, self._images = sheet.headings, sheet.images
        self.pasted: dict[str, bytes] = {}
        self.faults: list[GameError] = []
        self.warnings: list[GameError] = []
        self.unknown_pictures: list[str] = []
        self._taken_ids = {_given_id(row) for row in sheet.rows}
        self._row_of_id: dict[str, int] = {}
        self._suffixes = count(2)

    def copies(self, row: Row) -> int:
        """Return how many cards the row stands for. An empty cell means one."""
        text = row.cells.get("copies") or "1"
        if number := re.fullmatch(r"x? ?([0-9]{1,4})(?:[.,]0+)?", text):
            return int(number[1])
        self._add_fault(row, FormatError("bad_copies", text=text))
        return 1

    def cards(self, row: Row, copies: int) -> list[Card]:
        """Return the row's cards, or none if it has a fault."""
        if not any(row.cells[column] for column in REQUIRED):
            self._add_fault(row, FormatError("not_a_card", text=max(row.cells.values(), key=len)))
            return []
        faults_before = len(self.faults)
        name, spanish, english = (row.cells.get(column, "") for column in NAME_COLUMNS)
        spanish, english = spanish or name, english or name
        card_id = _given_id(row) or self._new_id(english or spanish or f"card {row.number}")
        self.check(row, check_id, card_id)
        self.check(row, check_name, max(spanish, english, key=len))
        if (first := self._row_of_id.setdefault(card_id, row.number)) != row.number:
            self._add_fault(row, FormatError("id_used_in_row", id=card_id, row=first))
        frame = self._read_cell(row, "frame", read_colour)
        pieces = [self._read_cell(row, column, read_piece) for column in REQUIRED[1:]]
        figure = tuple(piece for piece in pieces if piece)
        for fault in figure_faults(figure):
            self._add_fault(row, fault)
        if frame is None or len(self.faults) > faults_before:
            return []
        card = Card(card_id, frame, figure, spanish, english, self._picture(row))
        return [card, *(replace(card, id=self._copy_id(card_id)) for _ in range(copies - 1))]

    def check(self, row: Row | None, check: Callable[[T], None], value: T) -> None:
        try:
            check(value)
        except GameError as error:
            self._add_fault(row, error)

    def _picture(self, row: Row) -> str:
        """Read the row's picture. An unknown one is no fault, since the card plays without it."""
        if row.number in self._images:
            self.pasted[pasted_picture(row.number)] = self._images[row.number]
            return pasted_picture(row.number)
        text = row.cells.get("picture", "")
        if (picture := read_picture(text)) is None and text.lower().endswith((".heic", ".heif")):
            cause = FormatError("image_is_heic")
            self.warnings.append(FormatError("image_left_out", name=text, cause=cause))
        elif picture is None:
            self.unknown_pictures.append(f"“{text[:40]}”")
        return picture or ""

    def _new_id(self, name: str) -> str:
        """Make an unused id from a card's name."""
        stem = (
            "-".join(filter(str.isascii, normalised_words(name[:MAX_NAME_LENGTH])))[:32].rstrip("-")
            or "card"
        )
        card_id = stem
        while card_id in self._taken_ids:
            card_id = f"{stem}-{next(self._suffixes)}"
        self._taken_ids.add(card_id)
        return card_id

    def _copy_id(self, original: str) -> str:
        numbered = (f"{original[:32]}-{number}" for number in count(2))
        card_id = next(one for one in numbered if one not in self._taken_ids)
        self._taken_ids.add(card_id)
        return card_id

    def _read_cell(self, row: Row, column: str, read: Callable[[str], T]) -> T | None:
        try:
            if not row.cells[column]:
                raise FormatError("empty_cell", column=self._headings[column])
            return read(row.cells[column])
        except GameError as error:
            self._add_fault(row, error)
            return None

    def _add_fault(self, row: Row | None, cause: GameError) -> None:
        self.faults.append(row_fault(row.number, cause) if row else cause)


def _given_id(row: Row) -> str:
    return row.cells.get("id", "").lower()
