"""Train a bot with MaskablePPO, and save it as `agent.zip`. In the checkout:

pip install ".[gymnasium]" sb3-contrib
python examples/train.py --minutes 5
piramides simulate bot:examples.train:Agent bot:easy
piramides play Ana bot:examples.train:Agent
"""

import argparse
import time
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from piramides import Move, View
from piramides.envs.gymnasium import env, moves, observation

FILE = Path("agent.zip")
GAMMA = 0.95
WIDTH = 32
ENVIRONMENTS = 8
STEPS_PER_UPDATE = 2048
STEPS_PER_REPORT = 4 * STEPS_PER_UPDATE

torch.set_num_threads(1)  # The network is too small to gain from more.


class MoveScorer(BaseFeaturesExtractor):
    """Scores every move with one small network, so what it learns of one move holds for all.

    Its output is each action's logit, and then a summary from which the position is valued.
    """

    def __init__(self, space: Any) -> None:
        actions, _, facts = space["moves"].shape
        super().__init__(space, features_dim=actions + WIDTH)
        self.card = nn.Sequential(nn.Linear(facts, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.move = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU())
        self.logit = nn.Linear(WIDTH, 1)
        self.position = nn.Linear(space["observation"].shape[0], WIDTH)

    def forward(self, seen: dict[str, torch.Tensor]) -> torch.Tensor:
        games, actions = seen["moves"].shape[:2]
        game, action = seen["moves"][:, :, 0, 0].nonzero(as_tuple=True)  # Only the legal moves.
        cards = self.card(seen["moves"][game, action])
        scored = self.move(torch.cat([cards.mean(1), cards.amax(1)], 1))
        logits = torch.zeros(games, actions).index_put((game, action), self.logit(scored)[:, 0])
        best = torch.zeros(games, WIDTH).scatter_reduce(
            0, game[:, None].expand_as(scored), scored, "amax"
        )
        return torch.cat([logits, best + self.position(seen["observation"])], 1)


class Heads(nn.Module):
    """Hands the scorer's logits to the actor as they are, and its summary to the critic."""

    def __init__(self, actions: int) -> None:
        super().__init__()
        self.latent_dim_pi, self.latent_dim_vf = actions, WIDTH

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.forward_actor(features), self.forward_critic(features)

    def forward_actor(self, features: torch.Tensor) -> torch.Tensor:
        return features[:, :-WIDTH]

    def forward_critic(self, features: torch.Tensor) -> torch.Tensor:
        return features[:, -WIDTH:].relu()


class Policy(MaskableMultiInputActorCriticPolicy):
    def __init__(self, *spaces_and_schedule: Any, **options: Any) -> None:
        options |= {"features_extractor_class": MoveScorer, "ortho_init": False}
        super().__init__(*spaces_and_schedule, **options)
        self.action_net = nn.Identity()

    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Heads(self.features_dim - WIDTH)


def train(minutes: float, opponent: str, seed: int = 0) -> None:
    """Learn for that long, printing the share of the last 100 games that were won."""
    make = partial(env, [opponent], move_outcomes=True, progress_reward=1, gamma=GAMMA)
    model = MaskablePPO(
        Policy,
        make_vec_env(make, ENVIRONMENTS, seed),
        learning_rate=2e-3,
        n_steps=STEPS_PER_UPDATE // ENVIRONMENTS,
        batch_size=256,
        n_epochs=4,
        gamma=GAMMA,
        gae_lambda=0.8,
        seed=seed,
        device="cpu",
    )
    began, longest = time.monotonic(), 0.0
    while (elapsed := time.monotonic() - began) + longest < 60 * minutes:
        model.learn(STEPS_PER_REPORT, reset_num_timesteps=False)
        model.save(FILE)
        now = time.monotonic() - began
        longest, wins = max(longest, now - elapsed), fmean(model.ep_success_buffer or [0])
        print(f"{now / 60:4.1f} min, {model.num_timesteps:7,} steps: wins {wins:.0%}", flush=True)


@cache
def saved_model() -> MaskablePPO:
    """Load `agent.zip`. Like any pickle, it can run code, so use only one that you trust."""
    return MaskablePPO.load(FILE, device="cpu")


class Agent:
    """The trained bot, for two-player games with a deck of 30."""

    def __init__(self) -> None:
        self.model = saved_model()

    def choose(self, view: View) -> Move:
        legal, seen = moves(view), observation(view, move_outcomes=True)
        mask = np.isin(np.arange(len(seen["moves"])), list(legal))
        action, _ = self.model.predict(seen, action_masks=mask, deterministic=True)
        return legal[int(action)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a bot, and save it as agent.zip.")
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--opponent", default="easy")
    train(**vars(parser.parse_args()))
