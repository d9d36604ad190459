"""A deck's sheet in an `.xlsx` workbook."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from xml.etree.ElementTree import Element

from piramides.formats import sheet, xlsx_cells
from piramides.formats.files import MEGABYTE, FormatError, check_size
from piramides.formats.pasted_pictures import give_to_cards
from piramides.formats.sheet import Sheet
from piramides.formats.xlsx_cells import Cells, Place
from piramides.formats.xlsx_package import Package
from piramides.formats.xlsx_pictures import find_pictures
from piramides.locales import Words
from piramides.rules import Card

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_MEGABYTES = 16
"""Enough for a photo on each card of the largest deck, as the page scales them."""

MAX_UNPACKED_MEGABYTES = 2
"""Without the pictures."""

MAX_TAGS = 60_000
"""Of XML. Reading takes time for each, and the largest deck needs a quarter as many."""

_ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE))


def read_workbook(data: bytes) -> Sheet:
    """Read the one sheet that holds cards, with the pictures that are pasted on it."""
    if b"xl/media/" in data:  # Only the start of too large a file is read, so it cannot be opened.
        _check_pictures_size(len(data))
    check_size(data, MAX_MEGABYTES)
    try:
        package = Package(data)
        _check_unpacked_size(package)
        return _read_cards(package, *_sheet_of_cards(package))
    except FormatError:
        raise
    except Exception as error:  # A damaged workbook can raise any kind.
        raise FormatError("not_xlsx") from error


def deck_workbook(
    deck: Iterable[Card], words: Words | None = None, images: Mapping[str, bytes] | None = None
) -> bytes:
    """Write a deck as a workbook in a language, with instructions and lists to pick from.

    `images` are PNG or JPEG files, by the `picture` of their cards. Each is pasted in its row.
    """
    from piramides.formats.workbook_writer import write_workbook

    cards, images = list(deck), images or {}
    _check_pictures_size(sum(len(images.get(card.picture, b"")) for card in cards))
    data = write_workbook(cards, words or Words(), images)
    _check_pictures_size(len(data))  # What is written must open again.
    return data


def _check_pictures_size(size: int) -> None:
    if size > MAX_MEGABYTES * MEGABYTE:
        raise FormatError("pictures_too_large", megabytes=MAX_MEGABYTES)


def _check_unpacked_size(package: Package) -> None:
    if (
        sum(package.parts.values()) > MAX_UNPACKED_MEGABYTES * MEGABYTE
        or sum(package.read(name).count(b"<") for name in package.parts) > MAX_TAGS
    ):
        raise FormatError("workbook_too_large", megabytes=MAX_UNPACKED_MEGABYTES, tags=MAX_TAGS)
    _check_pictures_size(sum(package.media.values()))


def _sheet_of_cards(package: Package) -> tuple[str, Cells]:
    """Return its title and its cells. A hidden sheet counts only if no visible one does."""
    found = []
    for title, is_visible, cells in _sheets(package):
        if header := sheet.find_header(cells.lines):
            has_rows = cells.lines[-1].number > header.line.number
            found.append(((header.is_complete, has_rows, is_visible), title, cells))
    if not found:
        raise FormatError("no_header")
    rank, title, cells = max(found, key=lambda candidate: candidate[0])
    titles = [f"“{other}”" for other_rank, other, _ in found if other_rank == rank]
    if len(titles) > 1 and rank[0]:
        raise FormatError("several_sheets", sheets=titles)
    return title, cells


def _sheets(package: Package) -> list[tuple[str, bool, Cells]]:
    """Return each sheet's title, whether it is visible, and its cells."""
    from openpyxl import load_workbook

    # It warns of each feature that it would not keep, but we never save this workbook.
    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(package.for_openpyxl(), read_only=True, data_only=True)
        with closing(workbook):
            return [
                (one.title, one.sheet_state == "visible", xlsx_cells.read_cells(one))
                for one in workbook.worksheets
            ]


def _read_cards(package: Package, title: str, cells: Cells) -> Sheet:
    part = package.sheet_part(title)
    worksheet = package.xml(part)
    pictures, last_rows = find_pictures(package, part, worksheet), xlsx_cells.merged_down(worksheet)
    in_cells = {(one.row, one.column) for one in pictures if one.column is not None}
    lines = [*xlsx_cells.as_shown(cells.lines, last_rows, in_cells)]
    if not (header := sheet.find_header(lines)):
        raise FormatError("no_header")
    cards = sheet.read_sheet(lines, header.line)
    _warn_of_surprises(cards, worksheet, cells.converted - in_cells)
    give_to_cards(pictures, cards, last_rows, package)
    return cards


def _warn_of_surprises(cards: Sheet, worksheet: Element, converted: set[Place]) -> None:
    """Warn of names that may not look as they do on the sheet, and of cards that it hides."""
    names = {cards.columns.get(name) for name in sheet.NAME_COLUMNS}
    suspects = {
        "converted_names": {row for row, column in converted if column in names},
        "hidden_cards": {
            n for n, row in xlsx_cells.rows_of(worksheet) if xlsx_cells.is_hidden(row)
        },
    }
    for code, numbers in suspects.items():
        if rows := [row.number for row in cards.rows if row.number in numbers]:
            cards.warnings.append(FormatError(code, count=len(rows), rows=rows))
