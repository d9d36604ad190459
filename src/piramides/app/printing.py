"""Printed sheets, and their preview."""

from collections.abc import Mapping
from dataclasses import replace

from piramides.app import bodies, results
from piramides.app.own_decks import chosen_deck
from piramides.app.parsing import Unparsed
from piramides.art.card_face import HEIGHT, IMAGE_BOX, WIDTH, face
from piramides.art.picture import has_own_image, picture_id
from piramides.art.pyramid import document
from piramides.art.sheets.edition import Edition
from piramides.formats.deck_terms import read_colour
from piramides.formats.images import scaled_image
from piramides.formats.schema import in_field
from piramides.locales import Words, printable
from piramides.rules import Card

_SAMPLES = 6
_MEGAPIXELS_IN_AN_ORDER = 1
"""For each image. The page has already scaled them down."""


def checked_colours(colours: Mapping[str, str]) -> dict[str, str]:
    """Return the paint of each changed colour, or raise the error that printing in them would."""
    edition = Edition(recolouring={read_colour(old): new for old, new in colours.items()})
    return {colour.value: paint for colour, paint in edition.recolouring.items() if paint != colour}


def preview(order: Unparsed[bodies.PrintOrder], words: Words) -> results.PrintPreview:
    """Draw a few cards as they would be printed, and warn of letters that would not be."""
    from piramides.art.sheets.canvas import missing_letters  # Slow to import, and seldom needed.

    edition = _edition(order.parsed(), words)
    spread = edition.deck[:: len(edition.deck) // _SAMPLES]
    with_images = [card for card in edition.deck if has_own_image(card)][: _SAMPLES // 2]
    cards = [*dict.fromkeys([*with_images, *spread])][:_SAMPLES]
    letters = " ".join(missing_letters(edition))
    warnings = [words("print.missing_letters", letters=letters)] if letters else []
    return results.PrintPreview(samples=[_sample(one, edition) for one in cards], warnings=warnings)


def faces(order: Unparsed[bodies.PrintOrder], words: Words) -> list[results.PrintSample]:
    edition = _edition(order.parsed(), words)
    return [_sample(card, edition) for card in edition.deck]


def pdf(unparsed: Unparsed[bodies.PrintOrder], words: Words) -> results.File:
    from piramides.art.sheets.booklet import booklet

    order = unparsed.parsed()
    with in_field("images"):
        images = {
            name: scaled_image(data, _MEGAPIXELS_IN_AN_ORDER) for name, data in order.images.items()
        }
    edition = replace(_edition(order, words), images=images)
    return results.File(booklet(edition).pdf, "application/pdf")


def _sample(card: Card, edition: Edition) -> results.PrintSample:
    svg = document(face(card, edition.palette, edition.save_ink, _image(card)), WIDTH, HEIGHT)
    return results.PrintSample(name=printable(card.name(edition.language)), svg=svg)


def _image(card: Card) -> str | None:
    """Return SVG that refers to the card's own image, which the page has among its drawings."""
    if not has_own_image(card):
        return None
    x, y, width, height = IMAGE_BOX
    box = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<use href="#picture-{picture_id(card)}" {box}/>'


def _edition(order: bodies.PrintOrder, words: Words) -> Edition:
    return Edition(
        chosen_deck(order.deck),
        language=words.language,
        paper=order.paper,
        backs=order.backs,
        save_ink=order.save_ink,
        pyramids=order.pyramids,
        recolouring={read_colour(old): new for old, new in (order.colours or {}).items()},
    )
