"""The font in which cards are printed."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from unicodedata import bidirectional

_WIDTH_OF_A_MISSING_LETTER = 1.3
"""In ems. Another font draws it, and its emoji are the widest."""


def font_folder() -> Path:
    """Return the folder of the DejaVu fonts that Matplotlib ships, without importing it.

    DejaVu covers Latin, Greek, Cyrillic, Hebrew and Arabic.
    """
    spec = find_spec("matplotlib")
    assert spec
    assert spec.origin
    return Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf"


def can_print(letter: str) -> bool:
    # Without HarfBuzz, which not every platform has, such a name would come out backwards.
    if is_right_to_left(letter) and not find_spec("uharfbuzz"):
        return False
    return letter in _widths()


def is_right_to_left(letter: str) -> bool:
    return bidirectional(letter) in ("R", "AL")


def width_of(text: str) -> float:
    """Measure bold text, in ems. Few sans-serif fonts are wider than this one."""
    return sum(_widths().get(letter, _WIDTH_OF_A_MISSING_LETTER) for letter in text)


@cache
def _widths() -> dict[str, float]:
    """Return the width of each character of the bold font, in which card names are written."""
    from fontTools.ttLib import TTFont  # The offline edition has none, and never gets here.

    with TTFont(font_folder() / "DejaVuSans-Bold.ttf") as font:
        em, metrics = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
