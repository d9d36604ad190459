"""Where each card of a game is: in a hand, shown, or in the pile."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

from piramides.rules.card import Card
from piramides.rules.history import Draw, Turn
from piramides.rules.log import Log

HAND_SIZE = 3

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class CardState:
    """The cards of a game at one moment. It knows nothing of towers, or of whose turn it is.

    >>> from piramides.rules import STANDARD_DECK
    >>> cards = CardState.deal(STANDARD_DECK[:9], players=2)
    >>> after = cards.after_showing(seat=0, card=cards.hands[0][0], turn=0)
    >>> len(after.hands[0]), len(after.won[0]), len(after.pile)
    (3, 1, 2)
    """

    hands: tuple[tuple[Card, ...], ...]
    won: tuple[tuple[Card, ...], ...]
    """The cards that each seat has shown, in the order shown."""

    pile: tuple[Card, ...]
    """The top card is first."""

    draws: tuple[Log[Draw], ...]
    """What each seat has drawn since the deal."""

    @classmethod
    def deal(cls, order: tuple[Card, ...], players: int) -> "CardState":
        """Give each seat the next three cards of the order. The rest are the pile."""
        return cls(
            hands=tuple(first_hand(order, seat) for seat in range(players)),
            won=((),) * players,
            pile=order[players * HAND_SIZE :],
            draws=(Log(),) * players,
        )

    def after_showing(self, seat: int, card: Card, turn: int) -> "CardState":
        """Move a card from the seat's hand to its shown cards, and draw another if any is left."""
        won = _with_item(self.won, seat, (*self.won[seat], card))
        return replace(self._after_drawing(seat, card, turn), won=won)

    def after_exchanging(self, seat: int, card: Card, turn: int) -> "CardState":
        """Draw a card, then put the old one under the pile."""
        drawn = self._after_drawing(seat, card, turn, returned=card)
        return replace(drawn, pile=(*drawn.pile, card))

    def after_withdrawing(self, seat: int, drawn: Card | None) -> "CardState":
        """Return the seat's last shown card to its hand, and put `drawn` under the pile."""
        hand, (*won, card) = self.hands[seat], self.won[seat]
        hand = _with_item(hand, hand.index(drawn), card) if drawn else (*hand, card)
        return replace(
            self,
            hands=_with_item(self.hands, seat, hand),
            won=_with_item(self.won, seat, tuple(won)),
            pile=(*self.pile, drawn) if drawn else self.pile,
        )

    def rewound(self, order: tuple[Card, ...], turns: Sequence[Turn]) -> "CardState":
        """Return the cards as they stood after these first turns, without replaying them."""
        draws = [[draw for draw in own.items() if draw.turn < len(turns)] for own in self.draws]
        goals = [turn for turn in turns if turn.goal]
        hands, won = [], []
        for seat, own in enumerate(draws):
            shown = tuple(turn.goal for turn in goals if turn.goal and turn.seat == seat)
            places = {card.id: place for place, card in enumerate(first_hand(order, seat))}
            hand = list(first_hand(order, seat))
            for draw in own:
                place = places[draw.card.id] = places[str(draw.returned or turns[draw.turn].goal)]
                hand[place] = draw.card
            hands.append(tuple(card for card in hand if card not in shown))
            won.append(shown)
        every_draw = sorted(chain(*draws), key=lambda draw: draw.turn)
        queue = (*order, *(draw.returned for draw in every_draw if draw.returned))
        pile = queue[len(hands) * HAND_SIZE + len(every_draw) :]
        return CardState(tuple(hands), tuple(won), pile, tuple(Log(tuple(own)) for own in draws))

    def _after_drawing(
        self, seat: int, old: Card, turn: int, returned: Card | None = None
    ) -> "CardState":
        """Put the pile's top card in the old card's place. An empty pile gives nothing."""
        hand, drawn = self.hands[seat], self.pile[:1]
        place = hand.index(old)
        draws = self.draws[seat].plus(Draw(turn, drawn[0], returned)) if drawn else self.draws[seat]
        return replace(
            self,
            hands=_with_item(self.hands, seat, hand[:place] + drawn + hand[place + 1 :]),
            pile=self.pile[1:],
            draws=_with_item(self.draws, seat, draws),
        )


def first_hand(order: tuple[Card, ...], seat: int) -> tuple[Card, ...]:
    """Return the cards that this order deals to the seat."""
    return order[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
