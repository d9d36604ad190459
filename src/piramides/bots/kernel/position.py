"""The bridge from a seat's `View` to the kernel's arrays."""

from collections import deque
from collections.abc import Sequence
from functools import cache

import numpy as np

from piramides.bots.kernel import encoding, inference, search
from piramides.bots.kernel import game as layout
from piramides.bots.kernel.compiler import Floats, Ints
from piramides.bots.kernel.inference import NOTHING, SECRET
from piramides.bots.kernel.tuning import OpponentModel, PlayoutPolicy
from piramides.rules import Exchange, Game, Move, Rules, View
from piramides.rules.card_state import HAND_SIZE
from piramides.rules.deck import MAX_CARDS

_FITTING_ITERATIONS = 8


class Position:
    """What one seat knows and believes, ready for sampling worlds and running playouts."""

    def __init__(
        self,
        view: View,
        seed: int,
        policy: PlayoutPolicy | None = None,
        model: OpponentModel | None = None,
    ) -> None:
        self.view = view
        self._observer = layout.NOBODY if view.seat is None else view.seat
        self._cards = encoding.pack_cards(view.deck)
        self._policy = np.array(policy or PlayoutPolicy(), np.float64)
        self._rng = np.array([seed % 2**64, 0], np.uint64)
        self._scratch = np.zeros(2 * layout.SIZE + MAX_CARDS, np.int64)

        turns, pile = self._observed_turns_and_pile()
        hands = [[search.UNKNOWN] * size for size in view.hand_sizes]
        if view.seat is not None:
            hands[view.seat] = [self._cards[card.id] for card in view.hand]
        self._known = encoding.pack_game(view, hands, pile)
        unplaced = (self._cards[card.id] for card in view.unseen())
        self._unseen = np.array([card for card in unplaced if card not in pile], np.int64)
        self.beliefs = self._normalise(self._infer_beliefs(turns, model or OpponentModel()), pile)
        """The probability that an opponent holds a card, by seat and index in the deck."""

    def forget_the_history(self) -> None:
        """Make every unseen card equally probable, as a baseline for measuring the inference."""
        pile = self._known[layout.PILE : layout.PILE + self.view.pile_size]
        pile[:] = search.UNKNOWN
        self._unseen = np.array([self._cards[card.id] for card in self.view.unseen()], np.int64)
        self.beliefs = self._normalise(np.full_like(self.beliefs, 0.1), list(pile))

    def encode(self, moves: Sequence[Move | None]) -> Ints:
        """Pack moves for `win_totals`. None means a playout with no forced first move."""
        hand = self.view.hand
        return np.array(
            [encoding.pack_move(m, hand) if m else layout.NO_MOVE for m in moves], np.int64
        )

    def win_totals(self, moves: Ints, worlds: int) -> Floats:
        """Sum the win probabilities over that many newly sampled worlds, by move and seat."""
        sums = np.zeros((len(moves) + 1, self.view.players))
        search.try_moves(
            self._known,
            self._unseen,
            self.beliefs,
            self._observer,
            moves,
            worlds,
            _goals_left(self.view.rules),
            self._policy,
            sums,
            self._scratch,
            self._rng,
        )
        return sums[:-1]

    def sample(self) -> Ints:
        """Sample one world: a game array with every hidden card filled in."""
        world = np.zeros(layout.SIZE, np.int64)
        search.deal(self._known, self._unseen, self.beliefs, world, self._scratch, self._rng)
        return world

    def _observed_turns_and_pile(self) -> tuple[Ints, list[int]]:
        """Return a row for each turn, as `inference` reads it, and the pile as this seat knows it.

        The only known cards in the pile are those that this seat exchanged.
        """
        view, cards = self.view, self._cards
        pile = deque([search.UNKNOWN] * (len(view.deck) - HAND_SIZE * view.players))
        own_draws = {draw.turn: draw for draw in view.draws}
        sizes, rows = [HAND_SIZE] * view.players, []
        for number, turn in enumerate(view.history):
            card_out = card_in = NOTHING
            if turn.goal or isinstance(turn.move, Exchange):
                own = own_draws.get(number)
                outgoing = turn.goal or (own and own.returned)
                card_out = cards[outgoing.id] >> 16 if outgoing else SECRET
                if pile:
                    top = pile.popleft()
                    top = cards[own.card.id] if own else top
                    card_in = SECRET if top == search.UNKNOWN else top >> 16
                else:
                    sizes[turn.seat] -= 1
                if not turn.goal:
                    pile.append(cards[outgoing.id] if outgoing else search.UNKNOWN)
            rows.append(
                (turn.seat, encoding.pack_move(turn.move), card_out, card_in, sizes[turn.seat])
            )
        return np.array(rows, np.int64).reshape(-1, 5), list(pile)[: view.pile_size]

    def _infer_beliefs(self, turns: Ints, model: OpponentModel) -> Floats:
        view, size = self.view, len(self.view.deck)
        drawable = np.array([card not in view.dealt for card in view.deck], np.float64)
        beliefs = np.tile(drawable * HAND_SIZE / drawable.sum(), (view.players, 1))
        if view.seat is not None:
            beliefs[view.seat] = 0
        inference.update_beliefs(
            encoding.empty_game(view, view.history[0].before if view.history else view.table),
            np.array(list(self._cards.values()), np.int64),
            turns,
            self._observer,
            np.array(model, np.float64),
            beliefs,
            drawable,
            np.zeros((3, size)),
            np.zeros(layout.MAX_MOVES, np.int64),
        )
        return beliefs

    def _normalise(self, beliefs: Floats, pile: list[int]) -> Floats:
        """Make the beliefs consistent, by iterative proportional fitting.

        Each hand must add up to its size, and each unseen card must lie in exactly one place.
        """
        places = self._unseen >> 16
        sizes = [size * (seat != self._observer) for seat, size in enumerate(self.view.hand_sizes)]
        wanted = np.array([*sizes, pile.count(search.UNKNOWN)], np.float64)[:, None]
        own = beliefs[:, places]
        shares = np.vstack([own / (1 - own + 1e-9), np.ones(len(places))])
        for _ in range(_FITTING_ITERATIONS):
            shares /= shares.sum(axis=0) + 1e-300
            shares *= wanted / (shares.sum(axis=1, keepdims=True) + 1e-300)
        balanced = np.zeros_like(beliefs)
        balanced[:, places] = np.minimum(shares[:-1], 1)
        return balanced


@cache
def _goals_left(rules: Rules) -> Floats:
    """Tabulate the expected number of goals that a seat still needs, if frames come at random.

    The index is the seat's shown cards, as `encoding.pack_won` packs them.
    """
    left = np.zeros(1 << 11)
    for won in reversed(range(1 << 10)):
        frames = [(won >> 2 * frame) & 3 for frame in range(5)]
        has_four = rules.four_colours and frames.count(0) <= 1
        if not (3 in frames or has_four or sum(frames) >= rules.goals):
            left[won] = 1 + sum(left[won + (1 << 2 * frame)] for frame in range(5)) / 5
    return left


def warm_up() -> None:
    """Run a tiny search, so that numba compiles the kernel or loads it from the cache."""
    position = Position(Game.new(seed=0).view(0), seed=0)
    position.win_totals(position.encode([None]), worlds=1)
