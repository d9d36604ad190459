"""One seat's knowledge, made ready for the kernel."""

from collections import deque
from collections.abc import Sequence
from functools import cache

import numpy as np

from piramides.bots.kernel import encoding, inference, search
from piramides.bots.kernel import game as words
from piramides.bots.kernel.compiler import Floats, Ints
from piramides.bots.kernel.inference import NOTHING, SECRET
from piramides.bots.kernel.tuning import Reading, Style
from piramides.rules import Exchange, Game, Move, Rules, View
from piramides.rules.card_state import HAND_SIZE
from piramides.rules.deck import MAX_CARDS

_BALANCING_ROUNDS = 8


class Position:
    def __init__(
        self, view: View, seed: int, style: Style | None = None, reading: Reading | None = None
    ) -> None:
        self.view = view
        self._thinker = words.NOBODY if view.seat is None else view.seat
        self._cards = encoding.card_words(view.deck)
        self._style = np.array(style or Style(), np.float64)
        self._dice = np.array([seed % 2**64, 0], np.uint64)
        self._scratch = np.zeros(2 * words.SIZE + MAX_CARDS, np.int64)

        turns, pile = self._public_story()
        hands = [[search.UNKNOWN] * size for size in view.hand_sizes]
        if view.seat is not None:
            hands[view.seat] = [self._cards[card.id] for card in view.hand]
        self._known = encoding.game_words(view, hands, pile)
        unplaced = (self._cards[card.id] for card in view.unseen())
        self._unseen = np.array([card for card in unplaced if card not in pile], np.int64)
        self.held = self._balanced(self._inferred(turns, reading or Reading()), pile)
        """By seat and place in the deck, the chance that another seat holds that card."""

    def forget_the_history(self) -> None:
        """Take every unseen card to be as likely as any other: the baseline for beliefs."""
        pile = self._known[words.PILE : words.PILE + self.view.pile_size]
        pile[:] = search.UNKNOWN
        self._unseen = np.array([self._cards[card.id] for card in self.view.unseen()], np.int64)
        self.held = self._balanced(np.full_like(self.held, 0.1), list(pile))

    def encode(self, moves: Sequence[Move | None]) -> Ints:
        """None stands for playing on with no particular move."""
        hand = self.view.hand
        return np.array(
            [encoding.move_word(m, hand) if m else words.NO_MOVE for m in moves], np.int64
        )

    def chances(self, moves: Ints, worlds: int) -> Floats:
        """By move and seat, the chance of winning, summed over that many new worlds."""
        sums = np.zeros((len(moves) + 1, self.view.players))
        search.try_moves(
            self._known,
            self._unseen,
            self.held,
            self._thinker,
            moves,
            worlds,
            _goals_left(self.view.rules),
            self._style,
            sums,
            self._scratch,
            self._dice,
        )
        return sums[:-1]

    def sample(self) -> Ints:
        world = np.zeros(words.SIZE, np.int64)
        search.deal(self._known, self._unseen, self.held, world, self._scratch, self._dice)
        return world

    def _public_story(self) -> tuple[Ints, list[int]]:
        """Each turn as `inference` reads it, and the pile with this seat's own returns in place."""
        view, cards = self.view, self._cards
        pile = deque([search.UNKNOWN] * (len(view.deck) - HAND_SIZE * view.players))
        own_draws = {draw.turn: draw for draw in view.draws}
        sizes, rows = [HAND_SIZE] * view.players, []
        for number, turn in enumerate(view.history):
            left = drawn = NOTHING
            if turn.goal or isinstance(turn.move, Exchange):
                own = own_draws.get(number)
                leaver = turn.goal or (own and own.returned)
                left = cards[leaver.id] >> 16 if leaver else SECRET
                if pile:
                    top = pile.popleft()
                    top = cards[own.card.id] if own else top
                    drawn = SECRET if top == search.UNKNOWN else top >> 16
                else:
                    sizes[turn.seat] -= 1
                if not turn.goal:
                    pile.append(cards[leaver.id] if leaver else search.UNKNOWN)
            rows.append((turn.seat, encoding.move_word(turn.move), left, drawn, sizes[turn.seat]))
        return np.array(rows, np.int64).reshape(-1, 5), list(pile)[: view.pile_size]

    def _inferred(self, turns: Ints, reading: Reading) -> Floats:
        view, size = self.view, len(self.view.deck)
        hidden = np.array([card not in view.dealt for card in view.deck], np.float64)
        held = np.tile(hidden * HAND_SIZE / hidden.sum(), (view.players, 1))
        if view.seat is not None:
            held[view.seat] = 0
        inference.follow(
            encoding.empty_game(view, view.history[0].before if view.history else view.table),
            np.array(list(self._cards.values()), np.int64),
            turns,
            self._thinker,
            np.array(reading, np.float64),
            held,
            hidden,
            np.zeros((3, size)),
            np.zeros(words.MOST_MOVES, np.int64),
        )
        return held

    def _balanced(self, held: Floats, pile: list[int]) -> Floats:
        """Make each hand add up to its size, and each unseen card lie in exactly one place."""
        places = self._unseen >> 16
        sizes = [size * (seat != self._thinker) for seat, size in enumerate(self.view.hand_sizes)]
        wanted = np.array([*sizes, pile.count(search.UNKNOWN)], np.float64)[:, None]
        own = held[:, places]
        shares = np.vstack([own / (1 - own + 1e-9), np.ones(len(places))])
        for _ in range(_BALANCING_ROUNDS):
            shares /= shares.sum(axis=0) + 1e-300
            shares *= wanted / (shares.sum(axis=1, keepdims=True) + 1e-300)
        balanced = np.zeros_like(held)
        balanced[:, places] = np.minimum(shares[:-1], 1)
        return balanced


@cache
def _goals_left(rules: Rules) -> Floats:
    """By a seat's word of shown cards, about how many more it needs if frames come by chance."""
    left = np.zeros(1 << 11)
    for won in reversed(range(1 << 10)):
        frames = [(won >> 2 * frame) & 3 for frame in range(5)]
        has_four = rules.four_colours and frames.count(0) <= 1
        if not (3 in frames or has_four or sum(frames) >= rules.goals):
            left[won] = 1 + sum(left[won + (1 << 2 * frame)] for frame in range(5)) / 5
    return left


def warm_up() -> None:
    position = Position(Game.new(seed=0).view(0), seed=0)
    position.chances(position.encode([None]), worlds=1)
