"""How the turns that pass, and a limit of rounds, change a bot's caution."""

import math

from piramides.rules import View
from piramides.rules.limit import leader

_LAST_ROUNDS = 10

_HASTE_PER_RIVAL = 1.5
_ROUNDS_TO_DOUBLE = 90


def haste(view: View) -> float:
    """Price the time that a goal saves: how much more a win is worth for coming one goal sooner.

    Each turn costs more than the last, or two seats that both need one goal would block for ever.
    A limit of rounds ends the game anyway, so in its last rounds only winning counts.
    """
    lateness = len(view.history) / view.players / _ROUNDS_TO_DOUBLE
    growth = 1 + math.prod([lateness] * 4)  # The last digit of `**` differs between systems.
    return _HASTE_PER_RIVAL * (view.players - 1) * growth * (1 - urgency(view))


def urgency(view: View) -> float:
    """Rate how near a limit is to deciding the game: 0 until its last rounds, and then up to 1."""
    limit = view.limit
    if limit is None or limit.leader is None:
        return 0.0
    return max(0.0, 1 - (limit.rounds_left - 1) / _LAST_ROUNDS)


def is_holding_a_lead(view: View) -> bool:
    """Whether the seat on turn leads in the last rounds, so that a game without goals suits it."""
    return urgency(view) > 0 and leader(view.history) == view.turn
