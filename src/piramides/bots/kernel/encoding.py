"""From the readable rules' values to the kernel's words, and back."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from piramides.bots.kernel import game as words
from piramides.bots.kernel.compiler import Ints
from piramides.bots.kernel.stacks import NONE
from piramides.rules import Card, Colour, Deck, Exchange, Move, Piece, Place, Table, View

_PIECES = sorted(Piece, key=lambda piece: piece.size)
_NUMBER: dict[Piece | None, int] = {None: NONE} | {piece: n for n, piece in enumerate(_PIECES)}
_FRAME = {colour: number for number, colour in enumerate(Colour)}


@lru_cache(maxsize=16)
def card_words(deck: Deck) -> dict[str, int]:
    return {
        card.id: sum(_NUMBER[piece] << 4 * n for n, piece in enumerate(card.figure))
        | _FRAME[card.frame] << 12
        | place << 16
        for place, card in enumerate(deck)
    }


def move_word(move: Move, hand: Sequence[Card] = ()) -> int:
    """With no hand, the move's path alone."""
    card_id = (
        move.goal if isinstance(move, Place) else move.card if isinstance(move, Exchange) else None
    )
    slot = next((n for n, card in enumerate(hand, start=1) if card.id == card_id), 0)
    path = _NUMBER[move.piece] | _NUMBER[move.onto] << 4 if isinstance(move, Place) else words.PASS
    return path | slot << 8


def won_word(cards: Sequence[Card]) -> int:
    return sum(1 << 2 * _FRAME[card.frame] for card in cards)


def empty_game(view: View, table: Table) -> Ints:
    """That table under the view's rules, with no cards anywhere."""
    game = np.zeros(words.SIZE, np.int64)
    unders = ons = -1  # Every field starts as NONE.
    for tower in table.towers:
        for lower, upper in pairwise(tower):
            unders ^= (NONE ^ _NUMBER[lower]) << 4 * _NUMBER[upper]
            ons ^= (NONE ^ _NUMBER[upper]) << 4 * _NUMBER[lower]
    game[words.UNDERS], game[words.ONS] = unders, ons
    game[words.TOPS] = sum(1 << _NUMBER[tower[-1]] for tower in table.towers)
    game[words.LOCKED] = sum(1 << _NUMBER[piece] for piece in table.locked)
    game[words.WINNER] = words.NOBODY
    game[words.HANDS : words.WON] = words.NO_CARD
    rules = view.rules
    game[words.PLAYERS : words.PILE] = (
        view.players,
        rules.claim == "standing",
        rules.lock == "unit",
        rules.four_colours,
        rules.goals,
    )
    return game


def game_words(view: View, hands: Sequence[Sequence[int]], pile: Sequence[int]) -> Ints:
    game = empty_game(view, view.table)
    game[words.TURN] = view.turn
    if view.outcome:
        game[words.WINNER] = view.outcome.winner
    for seat, hand in enumerate(hands):
        game[words.HANDS + 3 * seat : words.HANDS + 3 * seat + len(hand)] = hand
        game[words.WON + seat] = won_word(view.won[seat])
    for turn in view.history[-view.players :]:
        game[words.LAST_MOVE + turn.seat] = move_word(turn.move)
    game[words.PILE : words.PILE + len(pile)] = pile
    game[words.PILE_END] = len(pile)
    return game
