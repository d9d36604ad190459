"""Reading, checking, making and sharing a user's own deck."""

from collections.abc import Iterable
from dataclasses import replace

from piramides import decks
from piramides.app import bodies, results
from piramides.art.picture import has_picture, picture_id
from piramides.formats import deck_link, workbook
from piramides.formats.deck_file import parse_deck_file
from piramides.formats.deck_link import NamedDeck
from piramides.formats.deck_terms import is_image_file
from piramides.formats.schema import CardJson, deck_from_json
from piramides.locales import Words
from piramides.rooms import scene
from piramides.rules import STANDARD_DECK, Card, Deck, GameError
from piramides.rules.card import NO_PICTURE


def chosen_deck(cards: Iterable[CardJson] | None) -> Deck:
    return STANDARD_DECK if cards is None else deck_from_json(cards)


def read(data: bytes, words: Words) -> results.UploadedDeck:
    file = parse_deck_file(data)
    return results.UploadedDeck(
        cards=[CardJson.of(card) for card in file.deck],
        faces=scene.cards(file.deck),
        image_files={card.id: card.picture for card in file.deck if is_image_file(card.picture)},
        most_players=decks.balance(file.deck).most_players,
        warnings=[*map(words.error, file.warnings)],
    )


def warnings(asked: bodies.DeckAndRules, words: Words) -> list[str]:
    return [*map(words.error, decks.warnings(deck_from_json(asked.deck), asked.rules.rules()))]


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
    cards = [CardJson.of(card) for card in _without_images(deck.cards)]
    return results.DeckLink(code=deck_link.pack(NamedDeck(name=deck.name, cards=cards)))


def write(deck: NamedDeck, words: Words) -> results.File:
    return results.File(
        workbook.deck_workbook(_without_images(deck.cards), words), workbook.MEDIA_TYPE
    )


def _without_images(cards: Iterable[CardJson]) -> list[Card]:
    """Check a deck, and take off the images that only its maker's browser has."""
    return [
        replace(card, picture=NO_PICTURE) if picture_id(card) and not has_picture(card) else card
        for card in deck_from_json(cards)
    ]
