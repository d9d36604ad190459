"""How a limit of rounds changes a bot's caution."""

from piramides.rules import View
from piramides.rules.limit import leader

_LAST_ROUNDS = 10


def urgency(view: View) -> float:
    """Rate how near a limit is to deciding the game: 0 until its last rounds, and then up to 1."""
    limit = view.limit
    if limit is None or limit.leader is None:
        return 0.0
    return max(0.0, 1 - (limit.rounds_left - 1) / _LAST_ROUNDS)


def is_holding_a_lead(view: View) -> bool:
    """Whether the seat on turn leads in the last rounds, so that a game without goals suits it."""
    return urgency(view) > 0 and leader(view.history) == view.turn


def stalled_turns(view: View) -> int:
    """Count the turns without a goal that should make the seat on turn impatient."""
    return 0 if is_holding_a_lead(view) else view.turns_without_goal()
