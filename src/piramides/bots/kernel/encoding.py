"""Packing cards, moves and games into the integers that `kernel.game` describes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from piramides.bots.kernel import game as layout
from piramides.bots.kernel.compiler import Ints
from piramides.bots.kernel.stacks import NONE
from piramides.rules import Card, Colour, Deck, Exchange, Move, Piece, Place, Table, View

_PIECES = sorted(Piece, key=lambda piece: piece.size)
_NUMBER: dict[Piece | None, int] = {None: NONE} | {piece: n for n, piece in enumerate(_PIECES)}
_FRAME = {colour: number for number, colour in enumerate(Colour)}


@lru_cache(maxsize=16)
def pack_cards(deck: Deck) -> dict[str, int]:
    """Pack each card of the deck into an integer. The result is keyed by card id."""
    return {
        card.id: sum(_NUMBER[piece] << 4 * n for n, piece in enumerate(card.figure))
        | _FRAME[card.frame] << 12
        | place << 16
        for place, card in enumerate(deck)
    }


def pack_move(move: Move, hand: Sequence[Card] = ()) -> int:
    """Pack a move into an integer. With no hand, it leaves out which card the move uses."""
    card_id = (
        move.goal if isinstance(move, Place) else move.card if isinstance(move, Exchange) else None
    )
    slot = next((n for n, card in enumerate(hand, start=1) if card.id == card_id), 0)
    path = _NUMBER[move.piece] | _NUMBER[move.onto] << 4 if isinstance(move, Place) else layout.PASS
    return path | slot << 8


def pack_won(cards: Sequence[Card]) -> int:
    """Pack a seat's shown cards as a two-bit count for each frame."""
    return sum(1 << 2 * _FRAME[card.frame] for card in cards)


def empty_game(view: View, table: Table) -> Ints:
    """Build a game array with that table and the view's rules, but no cards anywhere."""
    game = np.zeros(layout.SIZE, np.int64)
    piece_under = piece_on = -1  # Every field starts as NONE.
    for tower in table.towers:
        for lower, upper in pairwise(tower):
            piece_under ^= (NONE ^ _NUMBER[lower]) << 4 * _NUMBER[upper]
            piece_on ^= (NONE ^ _NUMBER[upper]) << 4 * _NUMBER[lower]
    game[layout.PIECE_UNDER], game[layout.PIECE_ON] = piece_under, piece_on
    game[layout.TOPS] = sum(1 << _NUMBER[tower[-1]] for tower in table.towers)
    game[layout.LOCKED] = sum(1 << _NUMBER[piece] for piece in table.locked)
    game[layout.WINNER] = layout.NOBODY
    game[layout.HANDS : layout.WON] = layout.NO_CARD
    rules = view.rules
    game[layout.PLAYERS : layout.PILE] = (
        view.players,
        rules.claim == "standing",
        rules.lock == "unit",
        rules.four_colours,
        rules.goals,
    )
    return game


def pack_game(view: View, hands: Sequence[Sequence[int]], pile: Sequence[int]) -> Ints:
    """Build the game array of the view's position, with these packed hands and pile."""
    game = empty_game(view, view.table)
    game[layout.TURN] = view.turn
    if view.outcome:
        game[layout.WINNER] = view.outcome.winner
    for seat, hand in enumerate(hands):
        game[layout.HANDS + 3 * seat : layout.HANDS + 3 * seat + len(hand)] = hand
        game[layout.WON + seat] = pack_won(view.won[seat])
    for turn in view.history[-view.players :]:
        game[layout.LAST_MOVE + turn.seat] = pack_move(turn.move)
    game[layout.PILE : layout.PILE + len(pile)] = pile
    game[layout.PILE_END] = len(pile)
    return game
