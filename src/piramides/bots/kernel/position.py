"""A position in which the kernel samples worlds and plays moves out."""

import ctypes
import math
from collections.abc import Sequence
from functools import cache

from piramides.bots.kernel import encoding, layout, module
from piramides.bots.kernel.knowledge import Knowledge
from piramides.rules import Move, View

_MOST_SUSPICION = 0.97

_REWARD_UNDER_A_LIMIT = 0.01
"""A limit can decide a game some turns early. All moves then tie, and a seat should still build."""


class Position:
    """A view, with what its seat knows of the hidden cards."""

    def __init__(
        self,
        view: View,
        knowledge: Knowledge,
        policy: layout.Policy,
        seed: int,
        suspicions: Sequence[Sequence[float]],
    ) -> None:
        """`suspicions` has the shape of beliefs: what the others think that each seat holds."""
        self.view = view
        # A spectator's view has no hand, though the review knows it.
        known = knowledge.hands[view.turn]
        self._hand = [view.deck[card >> 16] for card in known if card != layout.UNKNOWN]
        self._job = job = layout.Search(
            known=encoding.pack_game(view, knowledge.hands, knowledge.pile),
            unplaced=tuple(knowledge.unplaced),
            unplaced_count=len(knowledge.unplaced),
            goals_left=goals_left(view.rules.goals, view.rules.four_colours),
            figures=encoding.pack_figures(view.deck),
            policy=policy,
            rng=(seed,),
        )
        if view.rules.rounds and view.seat is not None:
            job.policy.goal_reward = _REWARD_UNDER_A_LIMIT
        for seat, beliefs in enumerate(knowledge.beliefs):
            job.beliefs[seat][: len(beliefs)] = beliefs
        figures = [job.figures.index[card & 0xFFF] for card in job.figures.cards[: len(view.deck)]]
        for seat, suspected in enumerate(suspicions):
            row = job.first_suspicions[seat]
            for index, probability in zip(figures, suspected, strict=True):
                row[index] = min(row[index] + probability, _MOST_SUSPICION)

    def win_probabilities(self, moves: Sequence[Move | None], worlds: int) -> list[list[float]]:
        """Average over that many new worlds, by move and seat. For None, the policy moves."""
        job, players = self._job, self.view.players
        job.worlds, job.move_count = worlds, len(moves)
        job.moves[: len(moves)] = [
            encoding.pack_move(move, self._hand) if move else layout.NO_MOVE for move in moves
        ]
        module.run("try_moves", job)
        return [[total / worlds for total in row[:players]] for row in job.win_totals[: len(moves)]]

    def sample(self) -> layout.Game:
        """Sample one world: a game with every hidden card filled in."""
        module.run("deal", self._job)
        return layout.Game.from_buffer_copy(self._job.world)


@cache
def goals_left(goals: int, four_colours: bool) -> "ctypes.Array[ctypes.c_double]":
    """Tabulate the expected number of goals that a seat still needs, if frames come at random.

    The index is the seat's shown cards, as `encoding.pack_won` packs them.
    """
    left = (ctypes.c_double * 1024)()
    for won in reversed(range(len(left))):
        frames = [(won >> 2 * frame) & 3 for frame in range(5)]
        has_four = four_colours and frames.count(0) <= 1
        if not (3 in frames or has_four or sum(frames) >= goals):
            left[won] = 1 + math.fsum(left[won + (1 << 2 * frame)] for frame in range(5)) / 5
    return left
