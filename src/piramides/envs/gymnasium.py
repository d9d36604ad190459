"""Pirámides as a Gymnasium environment: one learner against bots."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from piramides.bots import Bot, create
from piramides.bots.distance import Distances
from piramides.bots.levels import USUAL_LEVEL
from piramides.envs import encoding, outcomes
from piramides.envs.checks import check_options, requires_extra
from piramides.rules import Card, Game, Move, Rules, View

with requires_extra("gymnasium"):
    from gymnasium import Env, spaces

__all__ = ["env", "moves", "observation"]

Observation = Any
"""A vector or, with `move_outcomes`, a dict of arrays."""

Info = dict[str, Any]


def env(opponents: Sequence[str | Bot] = (USUAL_LEVEL,), **options: Any) -> "Environment":
    """Create the environment. `options` are the keyword arguments of `Environment`."""
    return Environment(opponents, **options)


def observation(view: View, move_outcomes: bool = False) -> Observation:
    """Encode a view as the environment would, for a trained bot."""
    plain = encoding.observation(view)
    return {"observation": plain, "moves": outcomes.move_outcomes(view)} if move_outcomes else plain


def moves(view: View) -> dict[int, Move]:
    """Map each legal action to its move."""
    return encoding.actions(view)


class Environment(Env[Observation, np.int64]):
    """The learner has seat 0, and a random seat starts.

    An illegal action changes nothing, sets `info["illegal"]` and counts toward `max_turns`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[str | Bot] = (USUAL_LEVEL,),
        *,
        rules: Rules | None = None,
        deck: Iterable[Card] | None = None,
        max_turns: int = 400,
        progress_reward: float = 0.0,
        gamma: float = 0.99,
        move_outcomes: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """`progress_reward` scales a potential-based reward. `gamma` must be the learner's own."""
        self._opponents = [opponents] if isinstance(opponents, str) else list(opponents)
        self._game = Game.new(1 + len(self._opponents), deck=deck, rules=rules)
        check_options(max_turns, render_mode)
        self.render_mode, self._max_turns = render_mode, max_turns
        self._move_outcomes = move_outcomes
        self._progress_reward, self._gamma = progress_reward, gamma
        size = encoding.observation_size(self._game)
        plain = spaces.Box(0, 1, (size,), np.float32)
        rich = spaces.Box(0, outcomes.LARGEST, outcomes.SHAPE, np.int8)
        both = spaces.Dict(observation=plain, moves=rich)
        self.observation_space = both if move_outcomes else plain
        self.action_space = spaces.Discrete(encoding.ACTIONS)
        self.reset()  # So that an unknown level fails now.

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal a new game. `options` may give the `order` of the cards and the `first` seat."""
        super().reset(seed=seed)
        old, options = self._game, options or {}
        deal, first, *seeds = map(int, self.np_random.integers(2**32, size=old.players + 1))
        self._bots = [
            create(bot, own_seed) if isinstance(bot, str) else bot
            for bot, own_seed in zip(self._opponents, seeds, strict=True)
        ]
        order, first = options.get("order"), options.get("first", first % old.players)
        self._illegal_actions = 0
        self._advance(
            Game.new(
                old.players,
                seed=None if order else deal,
                order=order,
                deck=old.deck,
                rules=old.rules,
                first=first,
            )
        )
        info = {"action_mask": encoding.action_mask(self._legal)}
        return observation(self.view(), self._move_outcomes), info

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        before, move = self.view(), self._legal.get(int(action))
        if move:
            self._advance(self._game.play(move))
        else:
            self._illegal_actions += 1
        view = self.view()
        reward = encoding.returns(view.players, view.outcome)[0]
        if self._progress_reward:
            reward += self._progress_reward * (self._gamma * potential(view) - potential(before))
        has_ended = view.outcome is not None
        is_cut_off = not has_ended and len(view.history) + self._illegal_actions >= self._max_turns
        info = {"action_mask": encoding.action_mask(self._legal), "illegal": move is None}
        if has_ended or is_cut_off:
            info["is_success"] = view.outcome is not None and view.outcome.winner == 0
        return observation(view, self._move_outcomes), reward, has_ended, is_cut_off, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal, as sb3-contrib's `MaskablePPO` asks."""
        return encoding.action_mask(self._legal).astype(bool)

    def view(self) -> View:
        """Return the learner's `View`."""
        return self._game.view(0)

    def render(self) -> Any:
        return encoding.describe(self._game.view()) if self.render_mode else None

    def _advance(self, game: Game) -> None:
        while game.turn and not game.outcome:
            game = game.play(self._bots[game.turn - 1].choose(game.view(game.turn)))
        self._game, self._legal = game, moves(game.view(0))


def potential(view: View) -> float:
    """Rate a position by the lead in goals and by how near the next one is. An ending is 0.

    So the rewards for progress add up to the same in every game, and change no best policy.
    """
    if view.outcome:
        return 0.0
    distances = Distances(view.table, view.rules.claim)
    nearness = max((0.5 ** distances.to(card.figure) for card in view.hand), default=0.0)
    own, *others = map(len, view.won)
    return own - max(others) + nearness
