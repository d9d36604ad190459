"""The rules on one page."""

from piramides.art import illustrations
from piramides.art.palette import INK
from piramides.art.sheets.canvas import Canvas
from piramides.locales import rulebook

_MARGIN = 13
_GUTTER = 9
_DRAWING_WIDTH = 70


def print_rules(canvas: Canvas) -> None:
    """Add the rules page: six illustrated sections, any house rules and the credits."""
    edition, words = canvas.edition, canvas.edition.words
    text_width = canvas.width - 2 * _MARGIN
    canvas.pdf.add_page()
    canvas.write("Pirámides", (_MARGIN, 10, 62, 14), 26, bold=True)
    canvas.write(words("print.tagline"), (_MARGIN + 64, 12.5, text_width - 64, 10), 9.5)

    footer = canvas.height - _MARGIN - 8
    canvas.write(words("rules.credits"), (_MARGIN, footer + 1.5, text_width, 8), 7)
    if changes := rulebook.house_rules(edition.rules, words):
        footer -= 9
        text = f"{words('rules.house.in_this_game')}. {' '.join(changes)}"
        canvas.write(text, (_MARGIN, footer + 1.5, text_width, 8.5), 8, bold=True)
    canvas.line(_MARGIN, footer, _MARGIN + text_width, footer)

    drawings = illustrations.illustrations(INK, edition.palette)
    size = (illustrations.WIDTH, illustrations.HEIGHT)
    width, height = (text_width - _GUTTER) / 2, (footer - 26) / 3
    for number, section in enumerate(rulebook.SECTIONS):
        row, column = divmod(number, 2)
        left, top = _MARGIN + column * (width + _GUTTER), 26 + row * height
        bottom = top + height - 2
        canvas.line(left, top, left + width, top)
        title = f"{number + 1}. {words(f'rules.{section}.title')}"
        canvas.write(title, (left, top + 1.5, width, 7), 12, bold=True)
        canvas.draw(
            drawings[section], size, left + (width - _DRAWING_WIDTH) / 2, top + 7, _DRAWING_WIDTH
        )
        top += 35
        top += canvas.write(words(f"rules.{section}.source"), (left, top, width, 24), 10) + 2
        ruling = f"{words('rules.our_ruling')}: {words(f'rules.{section}.ruling')}"
        used = canvas.write(ruling, (left + 2.5, top, width - 2.5, bottom - top), 9)
        canvas.line(left + 0.3, top, left + 0.3, top + used)
