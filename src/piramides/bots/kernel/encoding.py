"""Packing cards, moves and games as `layout` describes them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from piramides.bots.kernel import layout
from piramides.bots.kernel.layout import NO_CARD, NONE
from piramides.rules import (
    Card,
    Colour,
    Deck,
    Exchange,
    Move,
    Pass,
    Piece,
    Place,
    Rules,
    Table,
    View,
)

_PIECES = [*sorted(Piece, key=lambda piece: piece.size), None]
_NUMBER = {piece: number for number, piece in enumerate(_PIECES)}
_FRAME = {colour: number for number, colour in enumerate(Colour)}


def pack_card(card: Card, index: int = 0) -> int:
    figure = sum(_NUMBER[piece] << 4 * n for n, piece in enumerate(card.figure))
    return figure | _FRAME[card.frame] << 12 | index << 16


@lru_cache(maxsize=16)
def pack_cards(deck: Deck) -> dict[str, int]:
    """Pack each card of the deck. The result is keyed by card id."""
    return {card.id: pack_card(card, index) for index, card in enumerate(deck)}


@lru_cache(maxsize=16)
def pack_figures(deck: Deck) -> layout.Figures:
    cards = tuple(pack_cards(deck).values())
    figures = layout.Figures(cards=cards, count=len(cards))
    for card in reversed(cards):
        figures.index[card & 0xFFF] = card >> 16
        figures.tops[card & 0xFF] |= 1 << (card >> 8 & 15)
        figures.bottoms[card >> 4 & 0xFF] |= 1 << (card & 15)
    return figures


def pack_move(move: Move, hand: Sequence[Card] = ()) -> int:
    """Pack a move. With no hand, it leaves out which card the move uses."""
    if isinstance(move, Place):
        path, card_id = _NUMBER[move.piece] | _NUMBER[move.onto] << 4, move.goal
    else:
        path, card_id = layout.PASS, move.card if isinstance(move, Exchange) else None
    if card_id and hand:
        return path | ([card.id for card in hand].index(card_id) + 1) << 8
    return path


def unpack_move(move: int, hand: Sequence[Card]) -> Move:
    piece, onto, slot = _PIECES[move & 15], _PIECES[move >> 4 & 15], move >> 8
    card_id = hand[slot - 1].id if slot else None
    return Place(piece, onto, card_id) if piece else Exchange(card_id) if card_id else Pass()


def pack_won(cards: Sequence[Card]) -> int:
    """Pack a seat's shown cards as a two-bit count for each frame."""
    return sum(1 << 2 * _FRAME[card.frame] for card in cards)


def empty_game(table: Table, rules: Rules, players: int) -> layout.Game:
    """Build a game with that table, but no cards anywhere."""
    under = on = -1  # Every field starts as NONE.
    for tower in table.towers:
        for lower, upper in pairwise(tower):
            under ^= (NONE ^ _NUMBER[lower]) << 4 * _NUMBER[upper]
            on ^= (NONE ^ _NUMBER[upper]) << 4 * _NUMBER[lower]
    return layout.Game(
        under=under,
        on=on,
        tops=sum(1 << _NUMBER[tower[-1]] for tower in table.towers),
        locked=sum(1 << _NUMBER[piece] for piece in table.locked),
        winner=layout.NOBODY,
        turns_left=layout.NO_LIMIT,
        leader=layout.NOBODY,
        hands=((NO_CARD,) * layout.SLOTS,) * layout.SEATS,
        players=players,
        standing=rules.claim == "standing",
        by_unit=rules.lock == "unit",
        four_colours=rules.four_colours,
        goals=rules.goals,
    )


def pack_game(view: View, hands: Sequence[Sequence[int]], pile: Sequence[int]) -> layout.Game:
    """Build the game of the view's position, with these packed hands and pile."""
    game = empty_game(view.table, view.rules, view.players)
    game.turn = view.turn
    if view.outcome:
        game.winner = view.outcome.winner
    if limit := view.limit:
        game.turns_left = sum(limit.turns_left)
        game.leader = layout.NOBODY if limit.leader is None else limit.leader
    for seat, hand in enumerate(hands):
        game.hands[seat][: len(hand)] = hand
        game.won[seat] = pack_won(view.won[seat])
    for turn in view.history[-view.players :]:
        game.last_move[turn.seat] = pack_move(turn.move)
    game.pile[: len(pile)], game.pile_end = pile, len(pile)
    return game
