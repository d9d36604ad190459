"""Measuring how evenly a deck uses frames, pyramids and joins (pairs of stacked pyramids)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from piramides.rules import Card, Colour, Piece
from piramides.rules.deck import most_players
from piramides.rules.piece import Join


@dataclass(frozen=True, slots=True)
class Balance:
    """A deck's cards per frame, uses of each pyramid, shared joins and largest player count."""

    frames: dict[Colour, int]
    uses: dict[Piece, int]
    shared_joins: dict[Join, list[Card]]
    """The joins that several cards have. Building one such card helps whoever holds another."""

    most_players: int


def balance(deck: Sequence[Card]) -> Balance:
    frames = Counter(card.frame for card in deck)
    uses = Counter(piece for card in deck for piece in card.figure)
    with_join = defaultdict(list)
    for card in deck:
        for join in card.joins:
            with_join[join].append(card)
    return Balance(
        {colour: frames[colour] for colour in Colour},
        {piece: uses[piece] for piece in Piece},
        {join: cards for join, cards in with_join.items() if len(cards) > 1},
        most_players(len(deck)),
    )
