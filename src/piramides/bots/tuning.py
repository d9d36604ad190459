"""The numbers of the searching bots. `kernel/layout.py` says what each means."""

from ctypes import Structure
from typing import TypeVar

from piramides.bots.kernel.layout import OpponentModel, Policy, TreePolicy

S = TypeVar("S", bound=Structure)


def changed(numbers: S, **changes: float) -> S:
    """Return a copy of a policy or a model, with some of its numbers changed."""
    copy = type(numbers).from_buffer_copy(numbers)
    for name, value in changes.items():
        getattr(copy, name)  # A misspelt name would otherwise be accepted.
        setattr(copy, name, value)
    return copy


OPPONENT_MODEL = OpponentModel(
    idle_weight=0.4,
    pursuit_decay=0.45,
    overlook=0.1,
    spoil=0.7,
    forget_rate=0.012,
    exchange_growth=2.8,
    recent_rounds=16,
)
EXPERT_POLICY = Policy(
    depth=6,
    exchange_distance=7,
    choice_noise=1,
    progress_weight=1,
    lead_log_odds=0.9,
    nearness_weight=1,
    block_seen=0.6,
    own_block=0.8,
    block_unseen=0.15,
)

# From `make bench NAME=tune`.
MASTER_POLICY = Policy(
    uses_suspicion=1,
    new_suspicion=-2,
    progress_weight=1,
    depth=0,
    exchange_distance=8.06,
    choice_noise=1.71,
    block_log_odds=1.81,
    block_slope=0.49,
    spoil_log_odds=-2.98,
    join_suspicion=3.10,
    step_suspicion=1.22,
    exposure_cost=0.15,
    exposure_discount=0.72,
    idle=0.36,
    lead_log_odds=1.96,
    nearness_weight=0.09,
)
# The best of a few settings in matches. `make bench NAME=tree_search` tries others.
TREE_POLICY = TreePolicy(exploration=0.12, own_bias=1, rival_bias=3, visits_to_expand=100)

REVIEW_SHARPNESS = 0.8
"""The power to which the review raises its estimates. `make bench NAME=calibration` checks it."""
