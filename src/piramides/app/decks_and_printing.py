"""Deck files and printed sheets."""

from collections.abc import Iterable, Mapping

from piramides import decks
from piramides.app import bodies, results
from piramides.app.parsing import Unparsed
from piramides.art.card_face import HEIGHT, WIDTH, face
from piramides.art.pyramid import document
from piramides.art.sheets.edition import Edition
from piramides.formats.deck_file import parse_deck_file
from piramides.formats.deck_terms import read_colour
from piramides.formats.schema import CardJson, deck_from_json
from piramides.locales import Words, printable
from piramides.rooms import scene
from piramides.rules import STANDARD_DECK, Deck

_SAMPLES = 6


def chosen_deck(cards: Iterable[CardJson] | None) -> Deck:
    return STANDARD_DECK if cards is None else deck_from_json(cards)


def checked_colours(colours: Mapping[str, str]) -> dict[str, str]:
    """Return the paint of each changed colour, or raise the error that printing in them would."""
    edition = Edition(recolouring={read_colour(old): new for old, new in colours.items()})
    return {colour.value: paint for colour, paint in edition.recolouring.items() if paint != colour}


def read_deck(data: bytes, words: Words) -> results.UploadedDeck:
    file = parse_deck_file(data)
    return results.UploadedDeck(
        cards=[CardJson.of(card) for card in file.deck],
        faces=scene.cards(file.deck),
        most_players=decks.balance(file.deck).most_players,
        warnings=[*map(words.error, file.warnings)],
    )


def check_deck(asked: bodies.DeckAndRules, words: Words) -> list[str]:
    return [*map(words.error, decks.warnings(deck_from_json(asked.deck), asked.rules.rules()))]


def preview(order: Unparsed[bodies.PrintOrder], words: Words) -> results.PrintPreview:
    """Draw a few cards as they would be printed, and warn of letters that would not be."""
    from piramides.art.sheets.canvas import missing_letters  # Slow to import, and seldom needed.

    edition = _edition(order.parsed(), words)
    samples = [
        results.PrintSample(
            name=printable(card.name(words.language)),
            svg=document(face(card, edition.palette, edition.save_ink), WIDTH, HEIGHT),
        )
        for card in edition.deck[:: len(edition.deck) // _SAMPLES][:_SAMPLES]
    ]
    letters = " ".join(missing_letters(edition))
    warnings = [words("print.missing_letters", letters=letters)] if letters else []
    return results.PrintPreview(samples=samples, warnings=warnings)


def print_pdf(order: Unparsed[bodies.PrintOrder], words: Words) -> results.File:
    from piramides.art.sheets.booklet import booklet

    return results.File(booklet(_edition(order.parsed(), words)).pdf, "application/pdf")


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
