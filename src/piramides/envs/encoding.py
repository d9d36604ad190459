"""Moves as integers and views as arrays, for both environments."""

import operator
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from piramides.rules import (
    Card,
    Colour,
    Deck,
    Exchange,
    IllegalMoveError,
    Move,
    Outcome,
    Piece,
    Place,
    View,
)
from piramides.rules.card_state import HAND_SIZE

_PIECES = len(Piece)
_NUMBER: dict[Piece | None, int] = {piece: n for n, piece in enumerate((*Piece, None))}
_FRAME = {colour: number for number, colour in enumerate(Colour)}
_LANDINGS = _PIECES + 1
_PATHS = _PIECES * _LANDINGS
_PATH = {
    piece: {onto: _NUMBER[piece] * _LANDINGS + landing for onto, landing in _NUMBER.items()}
    for piece in Piece
}
_PASS = _PATHS + HAND_SIZE
ACTIONS = _PASS + 1 + (HAND_SIZE - 1) * _PATHS

_CARD = 3 * _PIECES + len(Colour)
_MOST_ALIKE = 3
_SHOWN = len(Colour) * _MOST_ALIKE
_LAST_MOVE = _PIECES + _LANDINGS + 1
_SEAT = 1 + HAND_SIZE + _SHOWN + _LAST_MOVE
_HAND_AT = _PATHS + _PIECES
_SEATS_AT = _HAND_AT + HAND_SIZE * _CARD


def actions(view: View) -> dict[int, Move]:
    """The seat's legal moves by their numbers."""
    numbered: dict[int, Move] = {}
    for move in view.legal_moves():
        if type(move) is Place:
            action = _PATH[move.piece][move.onto]
            while move.goal and action in numbered:  # The same path, showing a later card.
                action += _PASS + 1 if action < _PATHS else _PATHS
        elif type(move) is Exchange:
            action = _PATHS + [card.id for card in view.hand].index(str(move.card))
        else:
            action = _PASS
        numbered[action] = move
    return numbered


def mask(legal: Iterable[int]) -> NDArray[np.int8]:
    return _marked(legal, ACTIONS)


def _marked(ones: Iterable[int], size: int) -> NDArray[np.int8]:
    """At this size, plain bytes are quicker to set than numpy's indexing."""
    marks = bytearray(size)
    for place in ones:
        marks[place] = 1
    return np.frombuffer(marks, np.int8)


def move_for(legal: dict[int, Move], action: int) -> Move:
    try:
        return legal[operator.index(action)]
    except (KeyError, TypeError):
        raise IllegalMoveError("illegal_action", action=action) from None


def action_for(view: View, move: Move | str) -> int:
    wanted = view.check(move)
    return next(action for action, legal in actions(view).items() if legal == wanted)


def action_name(action: int) -> str:
    """What an action means in any position."""
    if _PATHS <= action <= _PASS:
        return "pass" if action == _PASS else f"x:#{action - _PATHS}"
    choice, path = (0, action) if action < _PATHS else divmod(action - HAND_SIZE - 1, _PATHS)
    piece, onto = (list(_NUMBER)[number] for number in divmod(path, _LANDINGS))
    return f"{piece}-{onto or 't'}" + (f":#{choice}" if choice else "")


def observation_size(players: int, deck: Deck) -> int:
    return _SEATS_AT + players * _SEAT + len(deck) + 1


def observation(view: View) -> NDArray[np.float32]:
    ones = [_PATHS + _NUMBER[piece] for piece in view.locked]
    for tower in view.towers:
        lower = None
        for piece in tower:
            ones.append(_PATH[piece][lower])
            lower = piece
    for slot, card in enumerate(view.hand):
        ones += _card(card, _HAND_AT + slot * _CARD)
    last_moves = {turn.seat: turn.move for turn in view.history[-view.players :]}
    for offset in range(view.players):
        seat = ((view.seat or 0) + offset) % view.players
        ones += _seat(view, seat, last_moves.get(seat), _SEATS_AT + offset * _SEAT)
    seen = {card.id for cards in (view.hand, *view.won) for card in cards}
    deck_at = _SEATS_AT + view.players * _SEAT
    ones += [at for at, card in enumerate(view.deck, deck_at) if card.id not in seen]

    array = _marked(ones, observation_size(view.players, view.deck)).astype(np.float32)
    array[-1] = view.pile_size / len(view.deck)
    return array


@lru_cache(maxsize=1024)
def _card(card: Card, at: int) -> tuple[int, ...]:
    figure = [at + level * _PIECES + _NUMBER[piece] for level, piece in enumerate(card.figure)]
    return *figure, at + 3 * _PIECES + _FRAME[card.frame]


def _seat(view: View, seat: int, last: Move | None, at: int) -> list[int]:
    ones = [at] if seat == view.turn else []
    ones += range(at + 1, at + 1 + view.hand_sizes[seat])
    at += 1 + HAND_SIZE
    for card in view.won[seat]:
        place = at + _FRAME[card.frame] * _MOST_ALIKE
        while place in ones:
            place += 1
        ones.append(place)
    at += _SHOWN
    if isinstance(last, Place):
        ones += (at + _NUMBER[last.piece], at + _PIECES + _NUMBER[last.onto])
    elif isinstance(last, Exchange):
        ones.append(at + _LAST_MOVE - 1)
    return ones


def returns(players: int, outcome: Outcome | None) -> list[float]:
    """They add up to nothing. An unfinished game gives nothing to anyone."""
    if outcome is None:
        return [0.0] * players
    return [1.0 if seat == outcome.winner else -1 / (players - 1) for seat in range(players)]


def describe(view: View) -> str:
    """The present position as text. A spectator's view gives no hand."""
    lines = [
        f"towers: {' | '.join(' '.join(tower) for tower in view.towers)}",
        f"locked: {' '.join(view.locked)}",
        f"pile: {view.pile_size}",
    ]
    for seat, won in enumerate(view.won):
        mark = "*" if view.outcome and view.outcome.winner == seat else ">" * (seat == view.turn)
        shown = " ".join(f"{card}({card.frame})" for card in won)
        lines.append(f"{mark:1} seat {seat}: holds {view.hand_sizes[seat]}, shows {shown or '-'}")
    if view.seat is not None:
        hand = (f"{card}({card.frame}: {' '.join(card.figure)})" for card in view.hand)
        lines.append(f"hand of seat {view.seat}: {' '.join(hand)}")
    return "\n".join(lines)
