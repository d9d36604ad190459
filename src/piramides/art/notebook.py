"""Complete SVG drawings of a card or a view, which notebooks display automatically."""

import textwrap
from xml.sax.saxutils import escape

from piramides.art import card_face, font, pyramid
from piramides.art.palette import INK
from piramides.formats.xml_text import xml_text
from piramides.rules import Card, Piece, Size, Table, View

_COLUMN_WIDTH = 92
_WIDTH = 5 * _COLUMN_WIDTH + 20
_SAND, _SHELF = "#ecdcb8", "#c9b283"


class Svg(str):
    """SVG source that a notebook displays as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(view_or_card: View | Card, language: str = "en") -> Svg:
    """Draw a card, or a view's table with that seat's hand.

    >>> from piramides import Game
    >>> "Toucan" in svg(Game.new(seed=7).view(0))
    True
    """
    if isinstance(view_or_card, Card):
        drawing = pyramid.placed(_card(view_or_card, language), 0, 0, 0.3)
        return Svg(pyramid.document(drawing, card_face.WIDTH * 0.3, card_face.HEIGHT * 0.3))
    if not isinstance(view_or_card, View):
        raise TypeError(f"expected a Card or a View, such as game.view(0), not {view_or_card!r}")
    drawing, height = _table(view_or_card.table)
    for place, card in enumerate(view_or_card.hand):
        drawing += pyramid.placed(_card(card, language), place * 164, height + 12, 0.24)
    return Svg(pyramid.document(drawing, _WIDTH, height + (224 if view_or_card.hand else 0)))


def _card(card: Card, language: str) -> str:
    """Draw a card's face with its name, which fits between the badges."""
    left, top, width, height = card_face.NAME_BOX
    name = xml_text(card.name(language))
    lines = textwrap.wrap(name, 14 if len(name) <= 28 else 28) or [""]
    size = int(min(64, height / len(lines) / 1.1, width / max(1, *map(font.width_of, lines))))
    first = top + height / 2 + size * (0.35 - 0.55 * (len(lines) - 1))
    return card_face.face(card) + "".join(
        f'<text x="{left + width / 2:g}" y="{first + n * size * 1.1:.0f}" font-size="{size}" '
        f'font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="{INK}">'
        f"{escape(line)}</text>"
        for n, line in enumerate(lines)
    )


def _table(table: Table) -> tuple[str, float]:
    """Draw the towers on a shelf for each size, and return the fragment and its height."""
    by_bottom = {tower[0]: tower for tower in table.towers}
    drawing, floor = "", 0.0
    for size in Size:
        row = [by_bottom.get(piece, ()) for piece in Piece if piece.size is size]
        floor += 18 + max((pyramid.tower_height(tower) for tower in row if tower), default=12)
        drawing += f'<path d="M14 {floor:g}H{_WIDTH - 14}" stroke="{_SHELF}" stroke-width="2"/>'
        for column, tower in enumerate(row):
            x = 10 + _COLUMN_WIDTH * (column + 0.5)
            if tower:
                drawing += pyramid.placed(pyramid.tower(tower), x, floor)
            for piece, level in zip(tower, pyramid.levels(tower), strict=False):
                if piece in table.locked:
                    drawing += pyramid.placed(pyramid.padlock(INK), x + 40, floor - level - 12, 0.8)
    height = floor + 16
    return f'<rect width="{_WIDTH}" height="{height:g}" rx="14" fill="{_SAND}"/>{drawing}', height
