"""Reading, checking, making and sharing a user's own deck."""

import base64
from collections.abc import Container, Iterable
from dataclasses import replace

from pydantic import Field

from piramides import decks
from piramides.app import bodies, results
from piramides.app.parsing import Unparsed
from piramides.art.picture import has_own_image
from piramides.formats import deck_link, workbook
from piramides.formats.deck_file import DeckFile, parse_deck_file
from piramides.formats.deck_link import NamedDeck
from piramides.formats.deck_terms import is_image_file
from piramides.formats.files import MEGABYTE, FormatError
from piramides.formats.schema import CardJson, DeckJson, StrictModel, deck_from_json
from piramides.locales import Words
from piramides.rooms import scene
from piramides.rules import STANDARD_DECK, Card, Deck, GameError
from piramides.rules.card import NO_PICTURE

_MAX_PASTED_MEGABYTES = 2 * workbook.MAX_MEGABYTES
"""In one reply, where each copy of a card repeats its picture."""


class DeckWithImages(StrictModel):
    name: str
    cards: DeckJson
    images: bodies.Images = Field({})
    """The user's own pictures, by id, as JPEG. They are pasted in the workbook and not kept."""


def chosen_deck(cards: Iterable[CardJson] | None) -> Deck:
    return STANDARD_DECK if cards is None else deck_from_json(cards)


def read(data: bytes, words: Words) -> results.UploadedDeck:
    file = parse_deck_file(data)
    return results.UploadedDeck(
        cards=[CardJson.of(card) for card in file.deck],
        faces=scene.cards(file.deck),
        image_files={card.id: card.picture for card in file.deck if is_image_file(card.picture)},
        pasted_images=_pasted_images(file),
        most_players=decks.balance(file.deck).most_players,
        warnings=[*map(words.error, [*file.warnings, *decks.picture_warnings(file.deck)])],
    )


def inspect(asked: bodies.DeckAndRules, words: Words) -> results.DeckReport:
    """Find every fault of an unfinished deck, and measure the cards that have none."""
    sound, card_faults, deck_fault, advice = [], {}, None, []
    for card in asked.deck:
        try:
            sound.append(card.card())
        except GameError as fault:
            card_faults[card.id] = words.error(fault)
    if not card_faults:
        try:
            advice = decks.warnings(Deck(sound), asked.rules.rules())
        except GameError as fault:
            deck_fault = words.error(fault)
    balance = decks.balance(sound)
    first_with = {card.figure: card for card in reversed(sound)}
    return results.DeckReport(
        card_faults=card_faults,
        deck_fault=deck_fault,
        warnings=[*map(words.error, advice)],
        repeats=[card.id for card in sound if first_with[card.figure] is not card],
        most_players=balance.most_players,
        frames={colour.value: count for colour, count in balance.frames.items()},
        uses={piece.value: count for piece, count in balance.uses.items()},
        shared_joins=[
            results.SharedJoin(join=[*join], cards=scene.ids(cards))
            for join, cards in sorted(balance.shared_joins.items(), key=lambda one: -len(one[1]))
        ],
    )


def generate() -> list[CardJson]:
    return [CardJson.of(card) for card in decks.generate(len(STANDARD_DECK))]


def link(deck: NamedDeck) -> results.DeckLink:
    checked = deck_from_json(deck.cards)
    linked = NamedDeck(
        name=deck.name,
        cards=[CardJson.of(card) for card in _keeping_images(checked, ())],
        photos_left_out=sum(map(has_own_image, checked)),
    )
    return results.DeckLink(code=deck_link.pack(linked))


def write(unparsed: Unparsed[DeckWithImages], words: Words) -> results.File:
    deck = unparsed.parsed()
    cards = _keeping_images(deck_from_json(deck.cards), deck.images)
    return results.File(workbook.deck_workbook(cards, words, deck.images), workbook.MEDIA_TYPE)


def _pasted_images(file: DeckFile) -> dict[str, str]:
    files = {
        card.id: file.pasted[card.picture] for card in file.deck if card.picture in file.pasted
    }
    if sum(map(len, files.values())) > _MAX_PASTED_MEGABYTES * MEGABYTE:
        raise FormatError("repeated_pictures_too_large", megabytes=_MAX_PASTED_MEGABYTES)
    return {card_id: base64.b64encode(data).decode() for card_id, data in files.items()}


def _keeping_images(deck: Deck, kept: Container[str]) -> list[Card]:
    """Take off the images that only the deck's maker has, except those to be kept."""
    return [
        replace(card, picture=NO_PICTURE)
        if has_own_image(card) and card.picture not in kept
        else card
        for card in deck
    ]
