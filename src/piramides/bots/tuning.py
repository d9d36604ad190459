"""The numbers of the searching bots. `kernel/layout.py` says what each means."""

from ctypes import Structure
from typing import TypeVar

from piramides.bots.kernel.layout import OpponentModel, Policy

S = TypeVar("S", bound=Structure)


def changed(numbers: S, **changes: float | tuple[float, ...]) -> S:
    """Return a copy of a policy or a model, with some of its numbers changed."""
    copy = type(numbers).from_buffer_copy(numbers)
    for name, value in changes.items():
        getattr(copy, name)  # A misspelt name would otherwise be accepted.
        setattr(copy, name, value)
    return copy


# From `make bench NAME=beliefs`, except for the first two, which were set in matches.
OPPONENT_MODEL = OpponentModel(
    recent_rounds=40,
    overlook=0.03,
    forget_rate=0.00213,
    exchange_growth=1.44,
    after_exchange=(1.55, 0.927, 0.929, 0.789, 0.849),
    after_move=(
        (70.6, 17.6, 5.17, 3.64, 1.99),
        (9.9, 3.19, 1.82, 1.35, 1.32),
        (1.65, 1.1, 1.2, 1.26, 1.31),
        (1.0, 0.7, 0.476, 0.793, 1.04),
    ),
    after_block=(
        (19.1, 5.36, 2.67, 1.89, 0.437),
        (4.23, 1.56, 0.848, 0.856, 0.988),
        (1.78, 0.796, 0.742, 0.828, 0.832),
        (1.0, 0.14, 0.355, 0.55, 0.763),
    ),
)
# The coach's, whose estimates must be true. The worths are from `make bench NAME=tune`, and the
# rest were set in matches.
COACH_POLICY = Policy(
    depth=0,
    exchange_distance=8,
    choice_noise=1.7,
    progress_weight=1,
    lead_log_odds=1.3,
    hidden_worth=(0.225, 0.091, 0.047, 0.042, 0.041),
    exposed_worth=(0.047, 0.014, 0.003, 0, 0),
    boldness=0.05,
    misjudgement=0.5,
    lingering=0.3,
    passed_over=0.1,
    join_suspicion=15,
    step_suspicion=4,
    new_suspicion=0.1,
    exposure_cost=1,
    idle=0.15,
)
# In the expert's playouts, building gives nothing away.
EXPERT_POLICY = changed(COACH_POLICY, join_suspicion=1, step_suspicion=1, exposure_cost=0)

# The master's only have to win, and are from `make bench NAME=factors`. It trusts its beliefs less
# than the fit does, and its playouts are longer and more varied.
MASTER_MODEL = changed(OPPONENT_MODEL, overlook=0.15, forget_rate=0.04)
MASTER_POLICY = changed(
    COACH_POLICY,
    depth=2,
    choice_noise=3,
    lead_log_odds=2,
    hidden_worth=(0.54, 0.22, 0.11, 0.1, 0.1),
    boldness=0.08,
    misjudgement=0.25,
    passed_over=0.03,
    join_suspicion=35,
    new_suspicion=0.025,
    exposure_cost=0.4,
    idle=0.3,
)

REVIEW_SHARPNESS = 1.6
"""The power to which the review raises its estimates. `make bench NAME=calibration` checks it."""
