"""Measuring how evenly a deck uses frames, pyramids and joins (pairs of stacked pyramids)."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from piramides.rules import Card, Colour, Deck, GameError, Piece, Reason, Rules
from piramides.rules.deck import MAX_PLAYERS, MIN_PLAYERS, cards_needed
from piramides.rules.ending import races
from piramides.rules.piece import Join


@dataclass(frozen=True, slots=True)
class Balance:
    """A deck's cards per frame, uses of each pyramid, shared joins and largest player count."""

    frames: dict[Colour, int]
    uses: dict[Piece, int]
    shared_joins: dict[Join, list[Card]]
    """The joins that several cards have. Building one such card helps whoever holds another."""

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
    """Return a warning for each ending that no game with this deck can reach."""
    counts = sorted(Counter(card.frame for card in deck).values(), reverse=True)
    # To win by total, a seat must not first win with three alike or with four different frames.
    most_without_another_win = sum(
        min(2, count) for count in counts[: 3 if rules.four_colours else None]
    )
    reachable = {
        Reason.SAME_COLOUR: counts[0],
        Reason.DIFFERENT_COLOURS: len(counts),
        Reason.TOTAL: most_without_another_win,
    }
    return [
        GameError(f"unreachable_{race.reason}", count=race.need)
        for race in races((), rules)
        if reachable[race.reason] < race.need
    ]
