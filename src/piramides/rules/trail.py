"""What a seat can deduce about where each card has been.

The pile is a queue. Number its positions once and for all: first the shuffled order, then one
more for each card that an exchange puts under it. Everyone knows which position each turn draws
or fills, though not which card is in it.
"""

from dataclasses import dataclass

from piramides.rules.card_state import HAND_SIZE
from piramides.rules.move import Exchange, Place
from piramides.rules.scoring import goals_scored
from piramides.rules.view import View

Ids = frozenset[str]


@dataclass(frozen=True, slots=True)
class Swap:
    """A turn on which a card left a hand, by a goal or an exchange."""

    turn: int
    seat: int
    drawn_from: int | None
    returned_to: int | None
    pile_end: int
    """The first position that had not been filled before this turn."""


@dataclass(frozen=True, slots=True)
class Trail:
    """The cards that each place may have held, given all that one seat has seen."""

    swaps: list[Swap]

    at_position: list[Ids]
    """The cards that each position of the queue may hold."""

    leaving: list[Ids]
    """For each swap, the cards that may be the one that left the hand."""

    staying: list[Ids]
    """For each swap, the cards that may be in that hand just after it."""


def follow_cards(view: View) -> Trail:
    """Walk back from the present, noting which cards each place allows, given what came later."""
    swaps = _swaps(view)
    unseen = frozenset(card.id for card in view.unseen())
    in_hand = [unseen] * view.players
    if view.seat is not None:
        in_hand[view.seat] = frozenset(card.id for card in view.hand)
    at_position = [unseen] * (len(view.deck) + sum(s.returned_to is not None for s in swaps))
    leaving: list[Ids] = []
    staying: list[Ids] = []
    swap_of_turn = {swap.turn: swap for swap in swaps}
    own_draws = {draw.turn: draw for draw in view.draws}

    for number, turn in reversed(list(enumerate(view.history))):
        held = in_hand[turn.seat]
        if swap := swap_of_turn.get(number):
            own = own_draws.get(number)
            if own:
                # The seat had these two cards before it, so they were nowhere else.
                here = {own.card.id, str(own.returned)}
                for position in range(swap.drawn_from or 0, swap.pile_end):
                    at_position[position] -= here
                in_hand = [cards - here for cards in in_hand]
            if swap.drawn_from is not None:
                at_position[swap.drawn_from] = frozenset([own.card.id]) if own else held
            if swap.returned_to is None:
                left = frozenset([str(turn.goal)])
            else:
                left = frozenset([str(own.returned)]) if own else at_position[swap.returned_to]
            leaving.append(left)
            staying.append(held)
            in_hand[turn.seat] = held | left
        elif isinstance(turn.move, Place):
            # Showing is not optional, so the mover held none of the cards that this would score.
            missed = goals_scored(turn.before, turn.move, view.deck, view.rules.claim)
            in_hand[turn.seat] = held.difference(card.id for card in missed)

    for position in range(view.players * HAND_SIZE):
        seat, place = divmod(position, HAND_SIZE)
        known = seat == view.seat
        at_position[position] = frozenset([view.dealt[place].id]) if known else in_hand[seat]
    return Trail(swaps, at_position, leaving[::-1], staying[::-1])


def _swaps(view: View) -> list[Swap]:
    swaps = []
    top, end = view.players * HAND_SIZE, len(view.deck)
    for number, turn in enumerate(view.history):
        exchanged = isinstance(turn.move, Exchange)
        if exchanged or turn.goal:
            drew = top < end
            drawn_from, returned_to = top if drew else None, end if exchanged else None
            swaps.append(Swap(number, turn.seat, drawn_from, returned_to, end))
            top += drew
            end += exchanged
    return swaps
