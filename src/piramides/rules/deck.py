"""Decks: the standard one, and what makes any other valid."""

import csv
from collections.abc import Iterable
from importlib.resources import files
from typing import Self

from piramides.rules.card import Card
from piramides.rules.errors import SetupError

MIN_PLAYERS, MAX_PLAYERS = 2, 5
MAX_CARDS = 200


def cards_needed(players: int) -> int:
    """Return the smallest deck for this many players.

    Each seat can show four cards and not win, so one more card keeps a win possible.
    """
    return 4 * players + 1


def most_players(cards: int) -> int:
    """Return how many can play with a deck of this size, or 0 if it is too small."""
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return max((n for n in counts if cards_needed(n) <= cards), default=0)


class Deck(tuple[Card, ...]):
    """The list of cards in a game, which every player may read. It is never shuffled.

    >>> len(STANDARD_DECK), STANDARD_DECK.card("bee")
    (30, <Card bee: yellow, y3 k3 y2>)
    """

    _by_id: dict[str, Card]

    def __new__(cls, cards: Iterable[Card]) -> Self:
        deck = super().__new__(cls, cards)
        deck._by_id = {}
        for card in deck:
            if card.id in deck._by_id:
                raise SetupError("repeated_card_id", id=card.id)
            deck._by_id[card.id] = card
        check_deck_size(len(deck))
        return deck

    def card(self, card_id: str) -> Card:
        """Find the card with this id. Raises `KeyError` if there is none."""
        return self._by_id[card_id]


def check_deck_size(count: int, players: int = MIN_PLAYERS) -> None:
    if count < cards_needed(players):
        raise SetupError("too_few_cards", count=count, players=players, need=cards_needed(players))
    if count > MAX_CARDS:
        raise SetupError("too_many_cards", count=count, limit=MAX_CARDS)


def _read_standard_deck() -> Deck:
    text = files("piramides.rules").joinpath("standard_deck.csv").read_text(encoding="utf-8")
    _header, *rows = csv.reader(text.splitlines())
    return Deck(
        Card.new(card_id, frame, figure, name_es, name_en)
        for card_id, name_es, name_en, frame, *figure in rows
    )


STANDARD_DECK = _read_standard_deck()
_STANDARD_FIGURES = {(card.id, card.figure): card for card in STANDARD_DECK}


def standard_twin(card: Card) -> Card | None:
    """Return the standard card that has this one's id and figure. Its picture is the default.

    A picture is in its figure's colours, so it is not assumed for any other figure.
    """
    return _STANDARD_FIGURES.get((card.id, card.figure))
