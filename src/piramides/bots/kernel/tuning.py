"""The expert's numbers. `make bench NAME=expert` says whether a change helps."""

from typing import NamedTuple


class Style(NamedTuple):
    """How imagined games are played and judged."""

    depth: float = 6
    """Turns to play, besides two rounds."""

    block_seen: float = 0.6
    """How often a rival blocks a figure whose join was just made."""

    block_unseen: float = 0.15
    """How often anyone blocks a figure that nothing gave away."""

    own_block: float = 0.8
    hopeless: float = 7
    """A card this many moves away is exchanged."""

    whim: float = 1.0
    greed: float = 1.0
    """How many moves a goal's worth of progress counts as, in choosing a card to build."""

    lead: float = 0.9
    """The log of the odds that being one goal ahead gives."""

    tempo: float = 1.0
    """How much a nearly built figure counts, when the imagined game stops."""


class Reading(NamedTuple):
    """How moves are read as evidence."""

    idle: float = 0.4
    """How much a player likes moves that build nothing, beside a card two moves away."""

    nearness: float = 0.45
    """What each further move does to the wish to pursue a card."""

    overlook: float = 0.1
    """The chance of missing a goal that one could score."""

    spoil: float = 0.7
    """The chance of setting one's own card back."""

    forget: float = 0.012
    keep_near: float = 2.8
    """What each further move does to the wish to exchange a card."""

    rounds: float = 16
    """Older moves count only for what they prove."""
