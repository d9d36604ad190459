"""A PDF measured in millimetres, with our drawings and text that fits."""

import io
import logging
from importlib.util import find_spec
from pathlib import Path

from fpdf import FPDF

from piramides.art.palette import INK
from piramides.art.pyramid import document
from piramides.art.sheets.edition import Edition
from piramides.locales import printable

Box = tuple[float, float, float, float]
"""Left, top, width and height."""

MARGIN = 6.4
"""Home printers reach this far from the edge."""

_MM_PER_POINT = 25.4 / 72
_LEADING = 1.25
_RULER = 50

logging.getLogger("fontTools.subset").setLevel(logging.ERROR)  # It lists each table that it drops.


class Canvas:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.missing_letters: set[str] = set()
        self.pdf = FPDF(format=edition.paper)
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title("Pirámides")
        self.pdf.set_lang(edition.language)
        self.pdf.c_margin = 0
        self.width, self.height = self.pdf.w, self.pdf.h
        for style, name in (("", "DejaVuSans"), ("B", "DejaVuSans-Bold")):
            self.pdf.add_font("sans", style, _font_folder() / f"{name}.ttf")

    def draw(
        self, fragment: str, size: tuple[float, float], x: float, y: float, width: float
    ) -> None:
        svg = io.BytesIO(document(fragment, *size).encode())
        self.pdf.image(svg, x, y, width, width * size[1] / size[0])

    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.pdf.set_draw_color(INK)
        self.pdf.set_line_width(0.15)
        self.pdf.line(x1, y1, x2, y2)

    def write(
        self, text: str, box: Box, points: float, *, bold: bool = False, centred: bool = False
    ) -> float:
        """Sets the text as large as fits, up to `points`. Returns the height that it took."""
        left, top, width, height = box
        self.pdf.set_font("sans", "B" if bold else "")
        self.pdf.set_text_color(INK)
        text = "".join(map(self._in_the_font, printable(text)))
        while True:
            self.pdf.set_font_size(points)
            step = points * _MM_PER_POINT * _LEADING
            lines, broke_a_word = self._wrapped(text, width)
            if len(lines) * step <= height and (points < 7 or not broke_a_word):
                break
            points *= 0.94
        if centred:
            top += (height - len(lines) * step) / 2
        for number, line in enumerate(lines):
            indent = (width - self.pdf.get_string_width(line)) / 2 if centred else 0
            self.pdf.text(left + indent, top + (number + 0.78) * step, line)
        return len(lines) * step

    def ruler(self, x: float, y: float) -> None:
        """Five centimetres to the right of this point, and what they are for."""
        self.line(x, y, x + _RULER, y)
        for millimetre in range(0, _RULER + 1, 5):
            self.line(x + millimetre, y, x + millimetre, y - (1.4 if millimetre % 10 else 2.8))
        self.write(self.edition.words("print.ruler"), (x + _RULER + 1.5, y - 3, 32, 3.6), 6)

    def _wrapped(self, text: str, width: float) -> tuple[list[str], bool]:
        lines, broke_a_word = [""], False
        for word in text.split():
            if self.pdf.get_string_width(longer := f"{lines[-1]} {word}".lstrip()) <= width:
                lines[-1] = longer
                continue
            lines += [""] * bool(lines[-1])
            for letter in word:
                if lines[-1] and self.pdf.get_string_width(lines[-1] + letter) > width:
                    lines.append("")
                    broke_a_word = True
                lines[-1] += letter
        return lines, broke_a_word

    def _in_the_font(self, letter: str) -> str:
        if ord(letter) in self.pdf.current_font.cmap:  # type: ignore[union-attr]
            return letter
        self.missing_letters.add(letter)
        return "\N{WHITE SQUARE}"


def _font_folder() -> Path:
    """Matplotlib ships DejaVu, which covers Latin, Greek and Cyrillic. It need not be imported."""
    spec = find_spec("matplotlib")
    assert spec
    assert spec.origin
    return Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf"
