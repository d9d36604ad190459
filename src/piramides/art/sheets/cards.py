"""Pages of nine poker-size cards, and their backs."""

from collections.abc import Callable
from functools import partial

from piramides.art import card_face, pyramid
from piramides.art.palette import INK, WHITE
from piramides.art.pyramid import placed
from piramides.art.sheets.canvas import MARGIN, Box, Canvas
from piramides.rules import Card, Colour, Piece, Reason
from piramides.rules.deck import most_players
from piramides.rules.ending import races

WIDTH, HEIGHT = 63, 88
_CARDS_PER_ROW = 3
_SLOTS = _CARDS_PER_ROW * _CARDS_PER_ROW
_SVG_SIZE = (card_face.WIDTH, card_face.HEIGHT)
_EXAMPLE_FRAMES = {
    Reason.SAME_COLOUR: "red red red",
    Reason.DIFFERENT_COLOURS: "red yellow green blue",
    Reason.TOTAL: "black green black yellow green",
}

Printer = Callable[[Canvas, float, float], None]


def print_cards(canvas: Canvas) -> None:
    """Add the pages of cards. A lock marker follows them, and reminder cards fill its page."""
    deck = canvas.edition.deck
    for first in range(0, len(deck) + 1, _SLOTS):
        cards = deck[first : first + _SLOTS]
        fronts: list[Printer] = [partial(_front, card) for card in cards]
        fronts += [_lock_marker, *[_reminder] * most_players(len(deck))]
        canvas.pdf.add_page()
        for slot, front in enumerate(fronts[:_SLOTS]):
            front(canvas, *_slot_corner(canvas, slot))
        _crop_marks(canvas)
        if canvas.edition.backs:
            canvas.pdf.add_page()
            for slot in range(len(cards)):
                left, top = _slot_corner(canvas, slot)
                _back(canvas, canvas.width - left - WIDTH, top)  # Flipped on the long edge.


def _slot_corner(canvas: Canvas, slot: int) -> tuple[float, float]:
    """Return the top left corner of a slot in the grid, which is centred on the page."""
    row, column = divmod(slot, _CARDS_PER_ROW)
    return (
        canvas.width / 2 + (column - _CARDS_PER_ROW / 2) * WIDTH,
        canvas.height / 2 + (row - _CARDS_PER_ROW / 2) * HEIGHT,
    )


def _crop_marks(canvas: Canvas) -> None:
    """Draw the cutting lines, and the ruler in the wider margin."""
    left, top = _slot_corner(canvas, 0)
    right, bottom = canvas.width - left, canvas.height - top
    for n in range(_CARDS_PER_ROW + 1):
        x, y = left + n * WIDTH, top + n * HEIGHT
        canvas.line(x, max(MARGIN, top - 5), x, min(canvas.height - MARGIN, bottom + 5))
        canvas.line(max(MARGIN, left - 5), y, min(canvas.width - MARGIN, right + 5), y)
    if top > left:
        canvas.ruler(left + 4, bottom + 9)
    else:  # Letter has more room at the side.
        with canvas.pdf.rotation(90, left - 2, top + HEIGHT - 2):
            canvas.ruler(left - 2, top + HEIGHT - 2)


def _front(card: Card, canvas: Canvas, x: float, y: float) -> None:
    edition = canvas.edition
    image = edition.images.get(card.picture)
    face = card_face.face(card, edition.palette, edition.save_ink, "" if image else None)
    canvas.draw(face, _SVG_SIZE, x, y, WIDTH)
    if image:
        canvas.place_image(image, _on_the_card(card_face.IMAGE_BOX, x, y))
    box = _on_the_card(card_face.NAME_BOX, x, y)
    canvas.write(card.name(edition.language), box, 17, bold=True, centred=True)


def _on_the_card(box: Box, x: float, y: float) -> Box:
    """Convert a box of the face to millimetres, for the card whose corner is at (x, y)."""
    left, top, width, height = (units / 10 for units in box)
    return x + left, y + top, width, height


def _back(canvas: Canvas, x: float, y: float) -> None:
    """Draw a card's back.

    It has a wide white border and no outline, so that a misaligned sheet does not make its
    cards recognisable from behind.
    """
    edition = canvas.edition
    fill = WHITE if edition.save_ink else "#efdfbb"
    style = f'fill="{fill}" stroke="#c5ab77" stroke-width="6"'
    panel = f'<rect x="60" y="60" width="510" height="760" rx="30" {style}/>'
    emblem = pyramid.tower((Piece.B3, Piece.G3, Piece.K2, Piece.R2, Piece.Y1), edition.palette)
    canvas.draw(panel + placed(emblem, 315, 590, 3), _SVG_SIZE, x, y, WIDTH)
    canvas.write("Pirámides", (x + 8, y + 63, WIDTH - 16, 12), 19, bold=True, centred=True)


def _lock_marker(canvas: Canvas, x: float, y: float) -> None:
    """Draw the card that players put beside what they have just moved."""
    words = canvas.edition.words
    lock = pyramid.padlock("#9a9aa6" if canvas.edition.save_ink else INK)
    canvas.draw(placed(lock, 315, 290, 14), _SVG_SIZE, x, y, WIDTH)
    canvas.write(
        words("rules.lock.title"), (x + 6, y + 48, WIDTH - 12, 9), 15, bold=True, centred=True
    )
    canvas.write(words("print.lock"), (x + 6, y + 58, WIDTH - 12, 20), 9, centred=True)


def _reminder(canvas: Canvas, x: float, y: float) -> None:
    """Draw a card that sums up a turn and the ways to win."""
    edition, words = canvas.edition, canvas.edition.words
    left, width, top = x + 5, WIDTH - 10, y + 5
    top += canvas.write(words("print.your_turn"), (left, top, width, 6), 11, bold=True) + 1
    goal = "goal_standing" if edition.rules.claim == "standing" else "goal"
    for line in ("move", "exchange", goal):
        top += canvas.write(words(f"print.reminder.{line}"), (left, top, width, 16), 8.6) + 1.4
    top = y + 51
    top += canvas.write(words("print.you_win"), (left, top, width, 6), 11, bold=True) + 1.5
    rounds, endings = edition.rules.rounds, races((), edition.rules)
    step = 6.6 if rounds and len(endings) == len(_EXAMPLE_FRAMES) else 8.6
    for race in endings:
        colours = _EXAMPLE_FRAMES[race.reason].split()[: race.need]
        badges = "".join(
            placed(pyramid.badge(edition.palette[Colour(colour)]), 11 + 22 * n, 11)
            for n, colour in enumerate(colours)
        )
        canvas.draw(badges, (110, 22), left, top + 0.6, 24)
        text = words(f"page.race.{race.reason}", count=race.need)
        canvas.write(text, (left + 26, top, width - 26, step - 1), 7.5)
        top += step
    if rounds:
        canvas.write(words("print.reminder.rounds", count=rounds), (left, top, width, 7), 7.5)
