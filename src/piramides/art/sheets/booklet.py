"""Assembling the print-and-play PDF."""

from dataclasses import dataclass

from fpdf import ViewerPreferences

from piramides.art.sheets.canvas import Canvas, missing_letters
from piramides.art.sheets.cards import print_cards
from piramides.art.sheets.edition import Edition
from piramides.art.sheets.paper_pyramids import print_pyramids
from piramides.art.sheets.rules_sheet import print_rules


@dataclass(frozen=True, slots=True)
class Booklet:
    pdf: bytes
    pages: int
    missing_letters: list[str]
    """Letters of card names that cannot be printed. Each becomes a square."""


def booklet(edition: Edition) -> Booklet:
    """Build the PDF of an edition: the cards, the rules and any paper pyramids."""
    canvas = Canvas(edition)
    canvas.pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
    print_cards(canvas)
    print_rules(canvas)
    if edition.pyramids != "none":
        if edition.backs:
            canvas.pdf.add_page()  # Keeps the back of the rules blank in duplex.
        print_pyramids(canvas, scale=2 if edition.pyramids == "double" else 1)
    return Booklet(bytes(canvas.pdf.output()), canvas.pdf.page, missing_letters(edition))
