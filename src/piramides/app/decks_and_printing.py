"""Deck files and printed sheets."""

from collections.abc import Iterable

from piramides import decks
from piramides.app import bodies, results
from piramides.art.sheets.edition import Edition
from piramides.formats import parse_deck
from piramides.formats.deck_terms import read_colour
from piramides.formats.schema import CardJson, deck_from_json
from piramides.locales import Language, Words
from piramides.rules import STANDARD_DECK, Deck, Rules


def chosen_deck(cards: Iterable[CardJson] | None) -> Deck:
    return STANDARD_DECK if cards is None else deck_from_json(cards)


def read_deck(data: bytes, words: Words) -> results.UploadedDeck:
    deck = parse_deck(data)
    return results.UploadedDeck(
        cards=[CardJson.of(card) for card in deck],
        most_players=decks.balance(deck).most_players,
        warnings=[words.error(warning) for warning in decks.warnings(deck, Rules())],
    )


def print_pdf(order: bodies.PrintOrder, language: Language) -> results.File:
    from piramides.art.sheets.booklet import booklet  # Slow to import, and seldom needed.

    edition = Edition(
        chosen_deck(order.deck),
        language=language,
        paper=order.paper,
        backs=order.backs,
        save_ink=order.save_ink,
        pyramids=order.pyramids,
        recolouring={read_colour(old): new for old, new in (order.colours or {}).items()},
    )
    return results.File(booklet(edition).pdf, "application/pdf")
