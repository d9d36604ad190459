"""Writing a deck as an `.xlsx` workbook. Importing it loads openpyxl, which is slow."""

import io
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from piramides.formats import sheet
from piramides.formats.image_headers import read_header
from piramides.formats.xml_text import xml_text
from piramides.locales import Words
from piramides.rules import Card, Colour, Piece
from piramides.rules.deck import MAX_CARDS

_IMAGE_WIDTH, _IMAGE_HEIGHT = 140, 80
"""In pixels: the most that a pasted picture takes up."""

_POINTS_OF_A_ROW_WITH_AN_IMAGE = 64


class _PastedImage(Image):
    """An image that is stored as it is. openpyxl's own would open it with Pillow."""

    def __init__(self, file: bytes) -> None:
        self._file = file
        self.format, width, height = read_header(file)
        scale = min(_IMAGE_WIDTH / width, _IMAGE_HEIGHT / height)
        self.width, self.height = (max(1, round(side * scale)) for side in (width, height))

    def _data(self) -> bytes:
        return self._file


def write_workbook(deck: Sequence[Card], words: Words, images: Mapping[str, bytes]) -> bytes:
    workbook = Workbook()
    terms: dict[str, str] = {column: words(f"deck.column.{column}") for column in sheet.REQUIRED}
    terms |= {colour: words(f"colour.{colour}") for colour in Colour}
    terms |= {piece: words(f"piece.{piece}").partition(" ")[2] for piece in Piece}
    cards = workbook.worksheets[0]
    cards.title, cards.freeze_panes = "Pirámides", "A2"
    for number, row in enumerate(sheet.deck_rows(deck), start=1):
        row[3:7] = [terms[term] for term in row[3:7]]
        for column, text in enumerate(row, start=1):
            cell = cards.cell(number, column, xml_text(text))
            cell.data_type, cell.number_format = "s", "@"  # Never a formula or a date.
            if number == 1:
                cell.font = Font(bold=True)
    cards["H1"], cards["H1"].font = words("deck.column.picture"), Font(bold=True)
    for number, card in enumerate(deck, start=2):
        if card.picture in images:
            cards[f"H{number}"] = None
            cards.add_image(_PastedImage(images[card.picture]), f"H{number}")
            cards.row_dimensions[number].height = _POINTS_OF_A_ROW_WITH_AN_IMAGE
    for letter in "ABCDEFGH":
        cards.column_dimensions[letter].width = 20
    for cells, choices in (("D2:D", Colour), ("E2:G", Piece)):
        listed = ",".join(terms[one] for one in choices)
        choice = DataValidation("list", formula1=f'"{listed}"', allow_blank=True)
        choice.add(f"{cells}{MAX_CARDS + 1}")
        cards.add_data_validation(choice)
    notes = workbook.create_sheet(words("deck.notes.title"))
    for note in ("rows", "figure", "names", "id", "picture", "pasting"):
        notes.append([words(f"deck.notes.{note}")])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
