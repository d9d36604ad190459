"""How evenly a deck spreads its frames, pyramids and joins."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from piramides.rules import Card, Colour, Deck, GameError, Piece, Reason, Rules
from piramides.rules.deck import MAX_PLAYERS, MIN_PLAYERS, cards_needed
from piramides.rules.ending import races
from piramides.rules.piece import Join


@dataclass(frozen=True, slots=True)
class Balance:
    frames: dict[Colour, int]
    uses: dict[Piece, int]
    shared_joins: dict[Join, list[Card]]
    """Where a player who builds one card helps whoever holds another."""

    most_players: int


def balance(deck: Deck) -> Balance:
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
        max(n for n in range(MIN_PLAYERS, MAX_PLAYERS + 1) if cards_needed(n) <= len(deck)),
    )


def warnings(deck: Deck, rules: Rules) -> list[GameError]:
    """The endings that no game with this deck can have."""
    counts = sorted(Counter(card.frame for card in deck).values(), reverse=True)
    # A win by total must stay clear of three alike, and of four different.
    clear_of_both = sum(min(2, count) for count in counts[: 3 if rules.four_colours else None])
    most = {
        Reason.SAME_COLOUR: counts[0],
        Reason.DIFFERENT_COLOURS: len(counts),
        Reason.TOTAL: clear_of_both,
    }
    return [
        GameError(f"unreachable_{race.reason}", count=race.need)
        for race in races((), rules)
        if most[race.reason] < race.need
    ]
