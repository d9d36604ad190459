"""Pyramids, towers and cards as text. A figure on a card looks exactly like a tower."""

from collections.abc import Sequence

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from piramides.locales import Words, printable
from piramides.rules import Card, Colour, Exchange, Piece, Size, Table, Tower
from piramides.rules.piece import COLOUR_OF_LETTER
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import spelled

_PIECE_STYLE = {
    Colour.RED: "bright_white on red3",
    Colour.YELLOW: "grey0 on gold1",
    Colour.GREEN: "grey0 on green3",
    Colour.BLUE: "bright_white on dodger_blue2",
    Colour.BLACK: "bright_white on grey27",
}
_FRAME_STYLE = {
    Colour.RED: "red3",
    Colour.YELLOW: "gold3",
    Colour.GREEN: "green3",
    Colour.BLUE: "dodger_blue2",
    Colour.BLACK: "grey50",
}
_SPOT_WIDTH = 14
_CARD_WIDTH = 25


def painted(text: str, colour: Colour) -> Text:
    """Return the text on a background of this colour."""
    return Text.assemble((text, _PIECE_STYLE[colour]))


def pyramid(piece: Piece, mark: str = "") -> Text:
    """Draw a pyramid as one line, followed by `mark`.

    Its width shows the size and its letter the colour, so it reads well without colour too.

    >>> print(pyramid(Piece.R2, mark="*"))
       / r2 \\ *
    """
    space = " " * (piece.size - 1)
    indent = " " * (Size.LARGE - piece.size + 2)
    shape = painted(f"/{space}{piece}{space}\\", piece.colour)
    return Text.assemble(indent, shape, (f" {mark}" if mark else "", "bold"))


def tower(pieces: Tower, marked: Tower = (), mark: str = "", figure: Tower = ()) -> Text:
    """Draw a tower from the top down, with `mark` by the `marked`, and a figure's numbers."""
    order = {piece: str(number) for number, piece in enumerate(figure, start=1)}
    lines = (pyramid(one, order.get(one, "") + mark * (one in marked)) for one in reversed(pieces))
    return Text("\n", no_wrap=True).join(lines)


def table(position: Table, screen: Screen, figure: Tower = ()) -> RenderableType:
    """Draw the towers on a grid with a row for each size and a column for each colour.

    A tower stands in its bottom pyramid's cell, so it stays in place from turn to turn.
    """
    by_bottom = {pieces[0]: pieces for pieces in position.towers}
    spot_width = max(min(_SPOT_WIDTH, screen.width // len(Colour)), 12)
    line = "-" if screen.console.options.ascii_only else "─"
    shelves: list[RenderableType] = []
    for size in Size:
        row = [by_bottom.get(piece, ()) for piece in Piece if piece.size is size]
        if not any(row):
            continue
        shelf = Grid.grid()
        for _ in row:
            shelf.add_column(width=spot_width, vertical="bottom")
        shelf.add_row(*(tower(pieces, position.locked, "*", figure) for pieces in row))
        shelves += [shelf, Text(line * min(screen.width, spot_width * len(row)), "dim")]
    return Group(*shelves)


def legend(words: Words, any_locked: bool) -> Text:
    """Draw the key to the colour letters, and to `*` if any pyramid is locked."""
    parts = [
        Text.assemble(painted(letter, colour), " ", words(f"colour.{colour}"))
        for letter, colour in COLOUR_OF_LETTER.items()
    ]
    return Text("  ").join(parts + [Text(f"* {words('terminal.locked')}")] * any_locked)


def cards(hand: Sequence[Card], words: Words, with_ids: bool = True) -> RenderableType:
    """Draw cards side by side. With ids, each shows the move that exchanges it."""
    panels = [
        _card(card, words, spelled(Exchange(card.id), hand, words.language) if with_ids else "")
        for card in hand
    ]
    return Columns(panels, padding=(0, 1))


def _card(card: Card, words: Words, label: str) -> Panel:
    inside = Grid.grid(expand=True)
    inside.add_column(width=11, no_wrap=True)
    inside.add_column(overflow="fold")
    colour = painted(f" {words(f'colour.{card.frame}')} ", card.frame)
    inside.add_row(tower(card.figure), Text("\n").join([Text(), colour]))
    return Panel(
        inside,
        box.ROUNDED,
        title=Text(printable(card.name(words.language)), "bold default"),
        subtitle=Text(label, "default") if label else None,
        border_style=_FRAME_STYLE[card.frame],
        width=_CARD_WIDTH,
        padding=0,
    )
