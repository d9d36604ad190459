"""A game for a table with real pyramids. It holds the cards, and knows no towers or turns."""

import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

from piramides.rules.card import CARD_ID, Card
from piramides.rules.card_state import CardState
from piramides.rules.deck import Deck
from piramides.rules.ending import Outcome, winning_reason
from piramides.rules.errors import IllegalMoveError, SetupError, UnreadableMoveError
from piramides.rules.game import Game
from piramides.rules.house_rules import Rules
from piramides.rules.legality import card_in_hand
from piramides.rules.log import Log

Action = Literal["show", "x", "withdraw"]

_MOVE = re.compile(rf"({'|'.join(get_args(Action))}):({CARD_ID.pattern})")


@dataclass(frozen=True, slots=True)
class CardMove:
    """Showing, exchanging or withdrawing a card. In public, an exchange names none."""

    action: Action
    card: str | None

    @classmethod
    def parse(cls, text: str) -> "CardMove":
        if found := _MOVE.fullmatch("".join(text.split()).lower()):
            return cls(found[1], found[2])  # type: ignore[arg-type]
        raise UnreadableMoveError("unreadable_card_move", text=text)

    def __str__(self) -> str:
        return f"{self.action}:{self.card}" if self.card else self.action


@dataclass(frozen=True, slots=True)
class CardsView:
    """All that a seat may know of such a game."""

    rules: Rules
    won: tuple[tuple[Card, ...], ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    history: tuple[tuple[int, CardMove], ...]
    """Each move, with the seat that made it."""

    last_shown: tuple[int, Card] | None
    """The latest card that is still shown, with its seat."""

    outcome: Outcome | None
    seat: int | None
    hand: tuple[Card, ...]

    def legal_moves(self) -> list[CardMove]:
        actions: list[Action] = (
            [] if self.outcome else ["show", "x"] if self.pile_size else ["show"]
        )
        moves = [CardMove(action, card.id) for action in actions for card in self.hand]
        if self.last_shown and self.last_shown[0] == self.seat:
            moves.append(CardMove("withdraw", self.last_shown[1].id))
        return moves

    def check(self, move: CardMove) -> None:
        """Raise `IllegalMoveError` with the reason, unless the move is one of `legal_moves`."""
        if move in self.legal_moves():
            return
        if move.action == "withdraw":
            raise IllegalMoveError("not_last_shown")
        if self.outcome:
            raise IllegalMoveError("game_over")
        card_in_hand(move.card, self.hand)
        raise IllegalMoveError("empty_pile")


@dataclass(frozen=True, slots=True)
class _Shown:
    seat: int
    card: Card
    replacement: Card | None
    """The card drawn for it or, if that has been exchanged, the one now in its place."""


@dataclass(frozen=True, slots=True, repr=False)
class CardsOnlyGame:
    """Any seat may move at any time. It never changes: `play` returns the next one.

    >>> game = CardsOnlyGame.dealt_as(Game.new(seed=7, rules=Rules(goals=1)))
    >>> game = game.play(0, CardMove.parse("show:rooster"))
    >>> game.outcome.winner, game.play(0, CardMove.parse("withdraw:rooster")).outcome
    (0, None)
    """

    rules: Rules
    deck: Deck
    cards: CardState
    log: Log[tuple[int, CardMove]]
    shown: tuple[_Shown, ...] = ()

    @classmethod
    def dealt_as(cls, game: Game) -> "CardsOnlyGame":
        """Start with the cards and rules of a new game."""
        if game.rules.rounds:
            raise SetupError("rounds_need_turns")
        return cls(game.rules, game.deck, game.cards, Log())

    @property
    def outcome(self) -> Outcome | None:
        seat = self.shown[-1].seat if self.shown else 0
        reason = winning_reason(self.cards.won[seat], self.rules)
        return Outcome(seat, reason) if reason else None

    def view(self, seat: int | None = None) -> CardsView:
        """Return what that seat knows. With no seat, return what a spectator knows."""
        return CardsView(
            rules=self.rules,
            won=self.cards.won,
            hand_sizes=tuple(map(len, self.cards.hands)),
            pile_size=len(self.cards.pile),
            history=self.log.items(),
            last_shown=(self.shown[-1].seat, self.shown[-1].card) if self.shown else None,
            outcome=self.outcome,
            seat=seat,
            hand=() if seat is None else self.cards.hands[seat],
        )

    def play(self, seat: int, move: CardMove) -> "CardsOnlyGame":
        """Return the game after that seat makes this move, or raise `IllegalMoveError`."""
        self.check(seat, move)
        return self.after(seat, move)

    def check(self, seat: int, move: CardMove) -> None:
        # The check needs no history, and listing it at each move would make a long game slow.
        replace(self, log=Log()).view(seat).check(move)

    def after(self, seat: int, move: CardMove) -> "CardsOnlyGame":
        """Like `play`, for a move that has passed `check`."""
        card, drawn = self.deck.card(str(move.card)), next(iter(self.cards.pile), None)
        if move.action == "show":
            cards = self.cards.after_showing(seat, card, len(self.log))
            shown = (*self.shown, _Shown(seat, card, drawn))
        elif move.action == "x":
            cards, move = (
                self.cards.after_exchanging(seat, card, len(self.log)),
                CardMove("x", None),
            )
            shown = tuple(
                replace(one, replacement=drawn) if one.replacement == card else one
                for one in self.shown
            )
        else:
            cards = self.cards.after_withdrawing(seat, self.shown[-1].replacement)
            shown = self.shown[:-1]
        return replace(self, cards=cards, shown=shown, log=self.log.plus((seat, move)))
