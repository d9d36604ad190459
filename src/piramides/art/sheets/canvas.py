"""Drawing SVG, lines and fitted text on a PDF."""

import io
import logging
import math

from fpdf import FPDF

from piramides.art.font import can_print, font_folder, is_right_to_left
from piramides.art.palette import INK
from piramides.art.pyramid import document
from piramides.art.sheets.edition import Edition
from piramides.locales import printable

Box = tuple[float, float, float, float]
"""Left, top, width and height."""

MARGIN = 6.4
"""The blank border of a page, since home printers cannot print nearer the edge."""

_MM_PER_POINT = 25.4 / 72
_LEADING = 1.25
_BASELINE_DROP = 0.04
"""How far below fpdf2's own baseline the text sits, as a share of the line height."""

_BREAK_WORDS_BELOW_POINTS = 7
_RULER_LENGTH = 50

logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # It lists each table that it drops.


class Canvas:
    """An edition's PDF in progress, measured in millimetres from the top left of the page."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.pdf = FPDF(format=edition.paper)
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages("")  # Otherwise "{nb}" in a name would become the page count.
        self.pdf.set_title("Pirámides")
        self.pdf.set_lang(edition.language)
        self.pdf.c_margin = 0
        self.width, self.height = self.pdf.w, self.pdf.h
        for style, name in (("", "DejaVuSans"), ("B", "DejaVuSans-Bold")):
            self.pdf.add_font("sans", style, font_folder() / f"{name}.ttf")

    def draw(
        self, fragment: str, size: tuple[float, float], x: float, y: float, width: float
    ) -> None:
        """Draw an SVG fragment, whose own size is `size`, at (x, y) and scaled to `width`."""
        svg = io.BytesIO(document(fragment, *size).encode())
        self.pdf.image(svg, x, y, width, width * size[1] / size[0])

    def place_image(self, jpeg: bytes, box: Box) -> None:
        """Draw an image in the middle of the box, as large as fits."""
        self.pdf.image(io.BytesIO(jpeg), *box, keep_aspect_ratio=True)

    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.pdf.set_draw_color(INK)
        self.pdf.set_line_width(0.15)
        self.pdf.line(x1, y1, x2, y2)

    def write(
        self, text: str, box: Box, points: float, *, bold: bool = False, centred: bool = False
    ) -> float:
        """Write wrapped text in the box, as large as fits up to `points`, and return its height."""
        left, top, width, height = box
        self.pdf.set_font("sans", "B" if bold else "")
        self.pdf.set_text_color(INK)
        letters = (
            letter if can_print(letter) else "\N{WHITE SQUARE}" for letter in printable(text)
        )
        text = " ".join("".join(letters).split())
        # Only right-to-left text is shaped, since shaping is slow and other scripts need none.
        self.pdf.set_text_shaping(any(map(is_right_to_left, text)))
        line_height, text_height = self._shrink_to_fit(text, width, height, points)
        if centred:
            top += (height - text_height) / 2
        self.pdf.set_xy(left, top + _BASELINE_DROP * line_height)
        self.pdf.multi_cell(width, line_height, text, align="C" if centred else "L", print_sh=True)
        return text_height

    def height_of(self, text: str, width: float, points: float, *, bold: bool = False) -> float:
        """Measure the height that `write` needs for this text at its full size."""
        self.pdf.set_font("sans", "B" if bold else "")
        return self._shrink_to_fit(text, width, math.inf, points)[1]

    def ruler(self, x: float, y: float) -> None:
        """Draw a 5 cm ruler to the right of (x, y), with a caption, to check the print scale."""
        self.line(x, y, x + _RULER_LENGTH, y)
        for millimetre in range(0, _RULER_LENGTH + 1, 5):
            self.line(x + millimetre, y, x + millimetre, y - (1.4 if millimetre % 10 else 2.8))
        self.write(self.edition.words("print.ruler"), (x + _RULER_LENGTH + 1.5, y - 3, 32, 3.6), 6)

    def _shrink_to_fit(
        self, text: str, width: float, height: float, points: float
    ) -> tuple[float, float]:
        """Set the largest font size that fits, and return the heights of a line and of the text."""
        while True:
            self.pdf.set_font_size(points)
            widest_word = max(map(self.pdf.get_string_width, text.split()), default=0)
            if widest_word <= width or points < _BREAK_WORDS_BELOW_POINTS:
                line_height = points * _MM_PER_POINT * _LEADING
                # With `print_sh`, a soft hyphen is an ordinary character and not a place to break.
                text_height = self.pdf.multi_cell(
                    width,
                    line_height,
                    text,
                    align="L",
                    print_sh=True,
                    dry_run=True,
                    output="HEIGHT",
                )
                assert isinstance(text_height, float)
                if text_height <= height:
                    return line_height, text_height
            points *= 0.94


def missing_letters(edition: Edition) -> list[str]:
    """List the letters of card names that cannot be printed. Each becomes a square."""
    names = "".join(printable(card.name(edition.language)) for card in edition.deck)
    return sorted(letter for letter in set(names) if not can_print(letter))
