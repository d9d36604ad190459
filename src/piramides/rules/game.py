"""A whole game, secrets included."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from piramides.rules import legality
from piramides.rules.card import Card
from piramides.rules.card_state import CardState, first_hand
from piramides.rules.deck import MAX_PLAYERS, MIN_PLAYERS, STANDARD_DECK, Deck, check_deck_size
from piramides.rules.ending import Outcome, Reason, winning_reason
from piramides.rules.errors import IllegalMoveError, SetupError
from piramides.rules.history import Draw, Turn
from piramides.rules.house_rules import Rules
from piramides.rules.limit import leader
from piramides.rules.log import Log
from piramides.rules.move import Exchange, Move, Place
from piramides.rules.piece import Tower
from piramides.rules.table import LOOSE, NESTS, Table
from piramides.rules.view import View


@dataclass(frozen=True, repr=False)
class Game:
    """A game at one moment. It never changes: `play` returns the next one.

    >>> start = Game.new(players=2, seed=7)
    >>> game = start.play("r3-g3")
    >>> game.turn, game.locked, start.locked
    (1, (Piece('r3'),), ())
    """

    # These and the moves determine all the rest.
    players: int
    first: int
    rules: Rules
    deck: Deck
    order: tuple[Card, ...]

    table: Table
    cards: CardState
    log: Log[Turn]
    outcome: Outcome | None = None

    @classmethod
    def new(
        cls,
        players: int = 2,
        *,
        seed: int | None = None,
        order: Iterable[str | Card] | None = None,
        deck: Iterable[Card] | None = None,
        rules: Rules | None = None,
        first: int = 0,
    ) -> "Game":
        """Set up a game. The shuffle is `order`, or comes from `seed`, or from the system."""
        if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise SetupError("player_count", count=players, least=MIN_PLAYERS, most=MAX_PLAYERS)
        _check_seat(first, players)
        deck = STANDARD_DECK if deck is None else Deck(deck)
        check_deck_size(len(deck), players)
        if order is not None and seed is not None:
            raise SetupError("seed_and_order")
        shuffled = _shuffled(deck, seed) if order is None else _in_order(deck, order)
        rules = rules or Rules()
        return cls(
            players=players,
            first=first,
            rules=rules,
            deck=deck,
            order=shuffled,
            table=LOOSE if rules.start == "loose" else NESTS,
            cards=CardState.deal(shuffled, players),
            log=Log(),
        )

    @property
    def turn(self) -> int:
        """The seat to play."""
        return (self.first + len(self.log)) % self.players

    @property
    def history(self) -> tuple[Turn, ...]:
        """The turns so far, as everyone saw them."""
        return self.log.items()

    @property
    def towers(self) -> tuple[Tower, ...]:
        """Every tower on the table, each from the bottom up."""
        return self.table.towers

    @property
    def locked(self) -> Tower:
        """The pyramids that were just moved."""
        return self.table.locked

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The secret cards of each seat."""
        return self.cards.hands

    @property
    def won(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat has shown."""
        return self.cards.won

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards still to be drawn, top first."""
        return self.cards.pile

    @property
    def draws(self) -> tuple[tuple[Draw, ...], ...]:
        """What each seat has drawn since the deal."""
        return tuple(draws.items() for draws in self.cards.draws)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far. Unlike `history`, they name the exchanged cards."""
        moves = [turn.move for turn in self.history]
        for draws in self.draws:
            for draw in draws:
                if draw.returned:
                    moves[draw.turn] = Exchange(draw.returned.id)
        return tuple(moves)

    def legal_moves(self) -> tuple[Move, ...]:
        """List every move of the seat on turn. A finished game has none."""
        if self.outcome:
            return ()
        return legality.legal_moves(self.table, self.hands[self.turn], len(self.pile), self.rules)

    def play(self, move: Move | str) -> "Game":
        """Return the game after the seat on turn makes this move, or raise a `GameError`."""
        return self.after(self.check(move))

    def check(self, move: Move | str) -> Move:
        """Return the move as `legal_moves` lists it, or raise the error that playing it would."""
        if self.outcome:
            raise IllegalMoveError("game_over")
        hand = self.hands[self.turn]
        return legality.check_move(move, self.table, hand, len(self.pile), self.rules)

    def after(self, move: Move) -> "Game":
        """Like `play`, with no check: the move must come from `legal_moves` or `check`."""
        match move:
            case Place(goal=None):
                return self._end_turn(move, self.table.after(move))
            case Place():
                return self._score(move, legality.card_in_hand(move.goal, self.hands[self.turn]))
            case Exchange():
                return self._exchange(legality.card_in_hand(move.card, self.hands[self.turn]))
            case _:
                return self._end_turn(move, self.table.unlocked())

    def rewound(self, turns: int = 0) -> "Game":
        """Return the same game as it stood after its first `turns` turns."""
        kept = self.history[:turns]
        if len(kept) == len(self.log):
            return self
        cards = self.cards.rewound(self.order, kept)
        table = self.history[len(kept)].before
        return replace(self, table=table, cards=cards, log=Log(kept), outcome=None)

    def view(self, seat: int | None = None) -> View:
        """Return what that seat knows. With no seat, return what a spectator knows."""
        if seat is not None:
            _check_seat(seat, self.players)
        return View(
            players=self.players,
            first=self.first,
            rules=self.rules,
            deck=self.deck,
            table=self.table,
            turn=self.turn,
            won=self.won,
            hand_sizes=tuple(map(len, self.hands)),
            pile_size=len(self.pile),
            history=self.history,
            outcome=self.outcome,
            seat=seat,
            hand=() if seat is None else self.hands[seat],
            dealt=() if seat is None else first_hand(self.order, seat),
            draws=() if seat is None else self.cards.draws[seat].items(),
        )

    def _score(self, move: Place, goal: Card) -> "Game":
        """Show the card, draw another, and take the figure's whole tower apart."""
        cards = self.cards.after_showing(self.turn, goal, len(self.log))
        reason = winning_reason(cards.won[self.turn], self.rules)
        shown = replace(self, cards=cards, outcome=Outcome(self.turn, reason) if reason else None)
        built = self.table.after(move)
        return shown._end_turn(move, built.taken_apart(built.tower_of(goal.figure[0])), goal)

    def _exchange(self, card: Card) -> "Game":
        """Swap the card for a new one. The public history does not say which card it was."""
        cards = self.cards.after_exchanging(self.turn, card, len(self.log))
        return replace(self, cards=cards)._end_turn(Exchange(None), self.table.unlocked())

    def _end_turn(self, public_move: Move, table: Table, goal: Card | None = None) -> "Game":
        turn = Turn(self.turn, public_move, before=self.table, goal=goal)
        game = replace(self, table=table, log=self.log.plus(turn))
        rounds = self.rules.rounds
        return game._out_of_rounds() if rounds and len(game.log) >= rounds * self.players else game

    def _out_of_rounds(self) -> "Game":
        """Let the leader win, unless this turn won in another way. With no leader, play goes on."""
        winner = leader(self.history) if any(self.won) else None
        if self.outcome or winner is None:
            return self
        return replace(self, outcome=Outcome(winner, Reason.MOST_GOALS))

    def __repr__(self) -> str:
        return f"<Game of {self.players} players after {len(self.log)} turns>"


def _check_seat(seat: int, players: int) -> None:
    if seat not in range(players):
        raise SetupError("no_such_seat", seat=seat, last=players - 1)


def _shuffled(deck: Deck, seed: int | None) -> tuple[Card, ...]:
    rng = random.SystemRandom() if seed is None else random.Random(seed)
    return tuple(rng.sample(deck, len(deck)))


def _in_order(deck: Deck, order: Iterable[str | Card]) -> tuple[Card, ...]:
    ids = [str(card) for card in order]
    given, expected = Counter(ids), Counter(card.id for card in deck)
    if extra := given - expected:
        raise SetupError("order_has_extra", id=next(iter(extra)))
    if missing := expected - given:
        raise SetupError("order_lacks", id=next(iter(missing)))
    return tuple(map(deck.card, ids))
