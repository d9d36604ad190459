"""Encoding moves as integers and views as arrays, for every environment.

A path is a pyramid with its landing. `docs/environments.md` gives the layout of both encodings.
"""

import operator
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from piramides.rules import (
    Card,
    Colour,
    Exchange,
    Game,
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
_PATH_NUMBER = {
    piece: {onto: _NUMBER[piece] * _LANDINGS + landing for onto, landing in _NUMBER.items()}
    for piece in Piece
}
_PASS = _PATHS + HAND_SIZE
ACTIONS = _PASS + 1 + (HAND_SIZE - 1) * _PATHS

_CARD_SIZE = 3 * _PIECES + len(Colour)
_MOST_ALIKE = 3
_SHOWN_SIZE = len(Colour) * _MOST_ALIKE
_LAST_MOVE_SIZE = _PIECES + _LANDINGS + 1
_SEAT_SIZE = 1 + HAND_SIZE + _SHOWN_SIZE + _LAST_MOVE_SIZE
_HAND_OFFSET = _PATHS + _PIECES
HAND_OBSERVATION_SIZE = HAND_SIZE * _CARD_SIZE
_SEATS_OFFSET = _HAND_OFFSET + HAND_OBSERVATION_SIZE


def actions(view: View) -> dict[int, Move]:
    """Map each legal action's number to its move."""
    numbered: dict[int, Move] = {}
    for move in view.legal_moves():
        if type(move) is Place:
            action = _PATH_NUMBER[move.piece][move.onto]
            while move.goal and action in numbered:  # The same path, showing a later card.
                action += _PASS + 1 if action < _PATHS else _PATHS
        elif type(move) is Exchange:
            action = _PATHS + [card.id for card in view.hand].index(str(move.card))
        else:
            action = _PASS
        numbered[action] = move
    return numbered


def action_mask(legal: Iterable[int]) -> NDArray[np.int8]:
    return _multi_hot(legal, ACTIONS)


def _multi_hot(ones: Iterable[int], size: int) -> NDArray[np.int8]:
    """Build a vector of zeros with ones at those indices.

    At this size, a `bytearray` is quicker to set than a numpy array.
    """
    vector = bytearray(size)
    for place in ones:
        vector[place] = 1
    return np.frombuffer(vector, np.int8)


def move_for(legal: dict[int, Move], action: int) -> Move:
    """Look up an action's move, or raise `IllegalMoveError`."""
    try:
        return legal[operator.index(action)]
    except (KeyError, TypeError):
        raise IllegalMoveError("illegal_action", action=action) from None


def action_for(view: View, move: Move | str) -> int:
    wanted = view.check(move)
    return next(action for action, legal in actions(view).items() if legal == wanted)


def action_name(action: int) -> str:
    """Name an action without reference to a position, so with numbers in place of cards."""
    if _PATHS <= action <= _PASS:
        return "pass" if action == _PASS else f"x:#{action - _PATHS}"
    choice, path = (0, action) if action < _PATHS else divmod(action - HAND_SIZE - 1, _PATHS)
    piece, onto = (list(_NUMBER)[number] for number in divmod(path, _LANDINGS))
    return f"{piece}-{onto or 't'}" + (f":#{choice}" if choice else "")


def observation_size(game: Game | View) -> int:
    usual = _SEATS_OFFSET + game.players * _SEAT_SIZE + len(game.deck) + 1
    return usual + game.players + 1 if game.rules.rounds else usual


def observation(view: View) -> NDArray[np.float32]:
    """Encode a view as a vector, with the seats ordered from the observer's own."""
    ones = [_PATHS + _NUMBER[piece] for piece in view.locked]
    for tower in view.towers:
        lower = None
        for piece in tower:
            ones.append(_PATH_NUMBER[piece][lower])
            lower = piece
    for slot, card in enumerate(view.hand):
        ones += _card_indices(card, _HAND_OFFSET + slot * _CARD_SIZE)
    last_moves = {turn.seat: turn.move for turn in view.history[-view.players :]}
    for offset in range(view.players):
        seat = ((view.seat or 0) + offset) % view.players
        ones += _seat_indices(view, seat, last_moves.get(seat), _SEATS_OFFSET + offset * _SEAT_SIZE)
    seen = {card.id for cards in (view.hand, *view.won) for card in cards}
    deck_offset = _SEATS_OFFSET + view.players * _SEAT_SIZE
    ones += [at for at, card in enumerate(view.deck, deck_offset) if card.id not in seen]

    array = _multi_hot(ones, observation_size(view)).astype(np.float32)
    pile_offset = deck_offset + len(view.deck)
    array[pile_offset] = view.pile_size / len(view.deck)
    if (limit := view.limit) and (rounds := view.rules.rounds):
        if limit.leader is not None:
            array[pile_offset + 1 + (limit.leader - (view.seat or 0)) % view.players] = 1
        array[-1] = sum(limit.turns_left) / (rounds * view.players)
    return array


def hand_observation(view: View) -> NDArray[np.float32]:
    """Return the part of the observation that encodes the seat's hand."""
    return observation(view)[_HAND_OFFSET:_SEATS_OFFSET]


@lru_cache(maxsize=1024)
def _card_indices(card: Card, at: int) -> tuple[int, ...]:
    """List the observation's indices that are 1 for a card whose block starts at `at`."""
    figure = [at + level * _PIECES + _NUMBER[piece] for level, piece in enumerate(card.figure)]
    return *figure, at + 3 * _PIECES + _FRAME[card.frame]


def _seat_indices(view: View, seat: int, last: Move | None, at: int) -> list[int]:
    """List the observation's indices that are 1 for a seat whose block starts at `at`."""
    ones = [at] if seat == view.turn else []
    ones += range(at + 1, at + 1 + view.hand_sizes[seat])
    at += 1 + HAND_SIZE
    for card in view.won[seat]:
        place = at + _FRAME[card.frame] * _MOST_ALIKE
        while place in ones:
            place += 1
        ones.append(place)
    at += _SHOWN_SIZE
    if isinstance(last, Place):
        ones += (at + _NUMBER[last.piece], at + _PIECES + _NUMBER[last.onto])
    elif isinstance(last, Exchange):
        ones.append(at + _LAST_MOVE_SIZE - 1)
    return ones


def returns(players: int, outcome: Outcome | None) -> list[float]:
    """Return each seat's zero-sum reward: the winner gets 1, and an unfinished game gives 0."""
    if outcome is None:
        return [0.0] * players
    return [1.0 if seat == outcome.winner else -1 / (players - 1) for seat in range(players)]


def describe(view: View) -> str:
    """Describe the position as text. A spectator's view shows no hand."""
    lines = [
        f"towers: {' | '.join(' '.join(tower) for tower in view.towers)}",
        f"locked: {' '.join(view.locked)}",
        f"pile: {view.pile_size}",
    ]
    if limit := view.limit:
        leader = "-" if limit.leader is None else limit.leader
        lines.append(f"turns left: {sum(limit.turns_left)}, leader: {leader}")
    for seat, won in enumerate(view.won):
        mark = "*" if view.outcome and view.outcome.winner == seat else ">" * (seat == view.turn)
        shown = " ".join(f"{card}({card.frame})" for card in won)
        lines.append(f"{mark:1} seat {seat}: holds {view.hand_sizes[seat]}, shows {shown or '-'}")
    if view.seat is not None:
        hand = (f"{card}({card.frame}: {' '.join(card.figure)})" for card in view.hand)
        lines.append(f"hand of seat {view.seat}: {' '.join(hand)}")
    return "\n".join(lines)
