"""The expert's tunable parameters. `make bench NAME=expert` measures whether a change helps."""

from typing import NamedTuple


class PlayoutPolicy(NamedTuple):
    """The parameters for playing a playout and for evaluating where it stops."""

    depth: float = 6
    """How many turns a playout lasts, in addition to two full rounds."""

    block_seen: float = 0.6
    """The probability that an opponent blocks a figure whose lower join was just made."""

    block_unseen: float = 0.15
    """The probability that any seat blocks a figure that the last move did not reveal."""

    own_block: float = 0.8
    """Replaces `block_seen` for the seat that is searching."""

    exchange_distance: float = 7
    """A card at least this many moves away is exchanged."""

    choice_noise: float = 1.0
    """The most random noise, in moves, that is added to a card's cost in choosing one to build."""

    progress_weight: float = 1.0
    """How many moves one goal of progress toward winning is worth, in choosing a card to build."""

    lead_log_odds: float = 0.9
    """The log odds of winning that a lead of one goal gives."""

    nearness_weight: float = 1.0
    """How much nearly built figures count in evaluating an unfinished playout."""


class OpponentModel(NamedTuple):
    """The parameters for inferring an opponent's cards from their moves."""

    idle_weight: float = 0.4
    """The weight of building nothing, where pursuing a card two moves away has weight 1."""

    pursuit_decay: float = 0.45
    """Multiplies the weight of pursuing a card, for each further move that it needs."""

    overlook: float = 0.1
    """The probability that a player misses a goal that they could score."""

    spoil: float = 0.7
    """The relative probability that a player sets their own card back."""

    forget_rate: float = 0.012
    """How far a belief decays toward the uniform probability with each move that is weighed."""

    exchange_growth: float = 2.8
    """Multiplies the weight of exchanging a card, for each further move that it needs."""

    recent_rounds: float = 16
    """How many rounds of moves are weighed. Older moves count only for what they prove."""
