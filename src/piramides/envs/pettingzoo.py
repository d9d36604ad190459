"""Pirámides as a PettingZoo AEC environment."""

import random
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from piramides.bots import Bot, create
from piramides.envs import encoding
from piramides.envs.checks import check_options, requires_extra
from piramides.rules import Card, Game, Move, Rules, SetupError, View

with requires_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(players: int = 2, **options: Any) -> "Environment":
    """Create the environment. `options` are the keyword arguments of `Environment`.

    It is returned without PettingZoo's wrappers, which it does not need and which slow every step.
    """
    return Environment(players, **options)


class Environment(AECEnv):  # type: ignore[misc]
    """A turn-based environment whose observations include an action mask."""

    metadata = {"name": "piramides_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        *,
        rules: Rules | None = None,
        deck: Iterable[Card] | None = None,
        max_turns: int = 400,
        goal_reward: float = 0.0,
        bots: Mapping[int, str | Bot] | None = None,
        render_mode: str | None = None,
    ) -> None:
        """Set up the table. A seat in `bots` is played inside the environment, not by an agent."""
        super().__init__()
        self._game = Game.new(players, deck=deck, rules=rules)
        self._bot_choices = dict(bots or {})
        check_options(max_turns, render_mode)
        if not self._bot_choices.keys() < set(range(players)):
            raise SetupError("field_invalid", field="bots")
        self.render_mode, self._max_turns, self._goal_reward = render_mode, max_turns, goal_reward
        self._rng = random.Random()
        self._seats = {f"player_{n}": n for n in range(players) if n not in self._bot_choices}
        self.possible_agents = list(self._seats)
        size = encoding.observation_size(self._game)
        self.action_spaces = {agent: spaces.Discrete(encoding.ACTIONS) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (encoding.ACTIONS,), np.int8),
            )
            for agent in self._seats
        }
        self.reset()  # So that it is usable even before the caller's first `reset`.

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal a new game. `options` may give the `order` of the cards and the `first` seat."""
        if seed is not None:
            self._rng = random.Random(int(seed))
        old, options = self._game, options or {}
        order = options.get("order") or self._rng.sample(old.deck, len(old.deck))
        first = options.get("first", 0)
        self._bots = {
            seat: create(bot, self._rng.getrandbits(64)) if isinstance(bot, str) else bot
            for seat, bot in self._bot_choices.items()
        }
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._advance(
            Game.new(old.players, order=order, deck=old.deck, rules=old.rules, first=first)
        )

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = encoding.move_for(self._legal, action)  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self._advance(self._game, move)

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        mask = encoding.action_mask(self._legal if view.seat == view.turn else ())
        return {"observation": encoding.observation(view), "action_mask": mask}

    def view(self, agent: str) -> View:
        """Return the agent's `View`, which is what a bot's `choose` takes."""
        seat = self._seats[agent]
        return self._view_on_turn if seat == self._view_on_turn.seat else self._game.view(seat)

    def action_for(self, move: Move | str) -> int:
        """Return the action number of a move by the agent on turn."""
        return encoding.action_for(self._view_on_turn, move)

    def render(self) -> str | None:
        return encoding.describe(self._game.view()) if self.render_mode else None

    def close(self) -> None:
        """Do nothing, since the environment holds no resources."""

    def _advance(self, before: Game, move: Move | None = None) -> None:
        """Play the move and any bots' turns after it, then update rewards and whose turn it is."""
        game = before.play(move) if move else before
        while game.turn in self._bots and not game.outcome and len(game.history) < self._max_turns:
            game = game.play(self._bots[game.turn].choose(game.view(game.turn)))
        self._game, self._view_on_turn = game, game.view(game.turn)
        self._legal = encoding.actions(self._view_on_turn)
        final = encoding.returns(game.players, game.outcome)
        self.rewards = {
            agent: final[seat] + self._goal_reward * (len(game.won[seat]) - len(before.won[seat]))
            for agent, seat in self._seats.items()
        }
        self.terminations = dict.fromkeys(self.agents, game.outcome is not None)
        is_cut_off = not game.outcome and len(game.history) >= self._max_turns
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        if game.turn not in self._bots:
            self.agent_selection = f"player_{game.turn}"
        self._accumulate_rewards()
