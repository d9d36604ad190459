"""The rules on one page."""

from piramides.art import illustrations
from piramides.art.palette import INK
from piramides.art.pyramid import badge, placed
from piramides.art.sheets.canvas import Canvas
from piramides.locales import rulebook
from piramides.rules import Colour
from piramides.rules.deck import most_players

_MARGIN = 13
_TOP = 25
_DRAWING_WIDTH = 54
_DRAWING_HEIGHT = _DRAWING_WIDTH * illustrations.HEIGHT / illustrations.WIDTH
_TEXT_LEFT = _MARGIN + _DRAWING_WIDTH + 5
_TITLE_HEIGHT = 5.8
_GAP = 1.2
_INDENT = 2.5
_POINTS = (10, 9.5, 9, 8.5)
"""The sizes of text to try. The first that fits the page is used."""


def print_rules(canvas: Canvas) -> None:
    """Add the page of the edition's rules: six illustrated sections and the credits."""
    edition, words = canvas.edition, canvas.edition.words
    width = canvas.width - 2 * _MARGIN
    canvas.pdf.add_page()
    canvas.write("Pirámides", (_MARGIN, 10, 62, 14), 26, bold=True)
    most = most_players(len(edition.deck))
    tagline = words("print.tagline_for_two" if most == 2 else "print.tagline", most=most)
    canvas.write(tagline, (_MARGIN + 64, 9.5, width - 64, 9), 9)
    _colour_key(canvas, _MARGIN + 64, 18.6, width - 64)

    footer = canvas.height - _MARGIN - 6
    canvas.line(_MARGIN, footer, _MARGIN + width, footer)
    canvas.write(words("rules.credits"), (_MARGIN, footer + 1.5, width, 8), 7)

    sections = rulebook.in_force(edition.rules)
    for points in _POINTS:
        heights = [_height(canvas, section, points) for section in sections]
        padding = (footer - _TOP - sum(heights)) / len(sections) / 2
        if padding >= _GAP:
            break

    drawings = illustrations.illustrations(INK, edition.palette)
    size = (illustrations.WIDTH, illustrations.HEIGHT)
    top: float = _TOP
    for number, (section, height) in enumerate(zip(sections, heights, strict=True), start=1):
        canvas.line(_MARGIN, top, _MARGIN + width, top)
        top += padding
        share = height / len(section.pictures)
        for row, name in enumerate(section.pictures):
            y = top + row * share + (share - _DRAWING_HEIGHT) / 2
            canvas.draw(drawings[name], size, _MARGIN, y, _DRAWING_WIDTH)
        _write_section(canvas, number, section, top, points)
        top += height + padding


def _colour_key(canvas: Canvas, left: float, top: float, width: float) -> None:
    """Name the colour of each pip, which is all that shows it in black and white."""
    edition, step = canvas.edition, width / len(Colour)
    for number, colour in enumerate(Colour):
        x = left + number * step
        canvas.draw(placed(badge(edition.palette[colour]), 11, 11), (22, 22), x, top, 5)
        name = edition.words(f"colour.{edition.paint_name(colour)}")
        canvas.write(name, (x + 5.8, top + 0.6, step - 6.2, 4.4), 8.5)


def _write_section(
    canvas: Canvas, number: int, section: rulebook.Section, top: float, points: float
) -> None:
    """Write a section's text. A ruling has a line beside it, and a house rule is also in bold."""
    rules, words = canvas.edition.rules, canvas.edition.words
    title = f"{number}. {words(f'rules.{section.name}.title')}"
    canvas.write(title, (_TEXT_LEFT, top, 100, _TITLE_HEIGHT), 12, bold=True)
    top += _TITLE_HEIGHT
    for part in section.paragraphs:
        left, width = _column(canvas, part)
        box = (left, top, width, canvas.height - top)
        used = canvas.write(part.text(rules, words), box, points, bold=part.kind == "house")
        if part.kind != "source":
            canvas.line(_TEXT_LEFT + 0.3, top, _TEXT_LEFT + 0.3, top + used)
        top += used + _GAP


def _height(canvas: Canvas, section: rulebook.Section, points: float) -> float:
    """Measure a section: its text or its pictures, whichever is taller."""
    rules, words = canvas.edition.rules, canvas.edition.words
    text_height = _TITLE_HEIGHT - _GAP
    for part in section.paragraphs:
        text, (_, width) = part.text(rules, words), _column(canvas, part)
        text_height += canvas.height_of(text, width, points, bold=part.kind == "house") + _GAP
    return max(text_height, len(section.pictures) * (_DRAWING_HEIGHT + _GAP))


def _column(canvas: Canvas, part: rulebook.Part) -> tuple[float, float]:
    """Return the left edge and the width of a paragraph."""
    left = _TEXT_LEFT + (0 if part.kind == "source" else _INDENT)
    return left, canvas.width - _MARGIN - left
