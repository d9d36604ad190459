"""Users' text, made fit for a workbook or an SVG drawing."""

from piramides.locales import printable

_NOT_CHARACTERS = dict.fromkeys((0xFFFE, 0xFFFF), "\N{REPLACEMENT CHARACTER}")


def xml_text(text: str) -> str:
    """Replace what is not printable, and the two other code points that XML forbids."""
    return printable(text).translate(_NOT_CHARACTERS)
