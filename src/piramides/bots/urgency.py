"""What a bot will risk to score sooner, and how a limit of rounds changes that."""

from piramides.rules import View
from piramides.rules.limit import leader

_LAST_ROUNDS = 10

_HASTE_BY_PLAYERS = {2: 1.4, 3: 1.75, 4: 2.1, 5: 2.45}
"""With less, masters block each other for hundreds of turns. With more, they lose to waiting."""


def haste(view: View) -> float:
    """Price the time that a goal saves: how much more a win is worth for coming one goal sooner.

    It does not grow as turns pass, or a rival could wait until the bot grew reckless. A limit of
    rounds ends the game anyway, so in its last rounds only winning counts.
    """
    return _HASTE_BY_PLAYERS[view.players] * (1 - urgency(view))


def urgency(view: View) -> float:
    """Rate how near a limit is to deciding the game: 0 until its last rounds, and then up to 1."""
    limit = view.limit
    if limit is None or limit.leader is None:
        return 0.0
    return max(0.0, 1 - (limit.rounds_left - 1) / _LAST_ROUNDS)


def is_holding_a_lead(view: View) -> bool:
    """Whether the seat on turn leads in the last rounds, so that a game without goals suits it."""
    return urgency(view) > 0 and leader(view.history) == view.turn
