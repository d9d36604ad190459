"""What a device is told about a game, whether it is in a room, a replay or a puzzle.

The page knows no rules, so these spell out everything that follows from the rules.
"""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from pydantic import ConfigDict

from piramides.rules import Outcome, Rules
from piramides.rules.ending import Race
from piramides.rules.limit import Limit

Tower = tuple[str, ...]


@dataclass_transform(kw_only_default=True)
class Model:
    """Makes each subclass a dataclass. Only our own code makes these, so none is validated."""

    __pydantic_config__ = ConfigDict(use_attribute_docstrings=True)  # For `types.d.ts`.

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)


class Names(Model):
    es: str
    en: str


class Card(Model):
    id: str
    frame: str
    figure: Tower
    name: Names
    picture: bool
    """Whether it has one of the standard pictures."""

    picture_id: str | None
    """That picture's id, or the id of an image that the deck's maker keeps in their browser."""


class Turn(Model):
    number: int
    """From 1."""

    seat: int
    move: str
    kind: Literal["place", "exchange", "pass"]
    lifted: Tower | None = None

    left: str | None = None
    """The pyramid that was uncovered, if any."""

    onto: str | None = None
    goal: str | None = None
    by_stand_in: bool = False
    """Whether a bot played it for a person."""
    timed_out: bool = False
    """Whether that was because their time ran out."""


class Score(Model):
    won: list[str]
    hand_size: int
    races: list[Race]
    winning_frames: list[str]
    """The colours of which one more card would win."""

    winning_cards: list[str]
    """For the winner, the shown cards that make up the win."""


class CardTurn(Model):
    """A move with real pyramids."""

    number: int
    seat: int
    move: str
    kind: Literal["show", "exchange", "withdraw"]
    card: str | None
    """None for an exchange."""


class Resignation(Model):
    """The outcome when every other seat has resigned."""

    winner: int
    reason: Literal["resigned"] = "resigned"


class _Public(Model):
    """What everyone can see of any game."""

    turns: int
    """How many moves have been made."""
    pile_size: int
    rules: Rules
    scores: list[Score]
    hands: list[list[str]] | None
    """Every seat's cards, when they are open."""
    outcome: Outcome | Resignation | None


class PublicTable(_Public):
    kind: Literal["table"] = "table"
    turn: int | None
    """The seat to play, if the game is under way."""
    towers: tuple[Tower, ...]
    locked: Tower
    built: tuple[Tower, ...] | None
    """After a goal, the towers as they stood before one fell."""
    moves: list[Turn]
    """The latest turns, oldest first."""
    limit: Limit | None
    """The rounds left and who leads, if the game has a limit of rounds."""


class ShownCard(Model):
    seat: int
    card: str


class PublicCards(_Public):
    kind: Literal["cards"] = "cards"
    moves: list[CardTurn]
    last_shown: ShownCard | None
    """The card that the others are to check, and the only one that can be withdrawn."""
    withdrawal: str | None
    """The move that would withdraw it."""


class _Secrets(Model):
    """What only one seat can see of any game. Each `str` of a move is one of `legal_moves`."""

    hand: list[str]
    legal_moves: list[str]
    exchanges: dict[str, str]
    """By card, the move that exchanges it."""


class Landing(Model):
    onto: str | None
    """None for the table."""
    goal: str | None
    move: str


class TableSecrets(_Secrets):
    lifts: dict[str, list[Landing]]
    """By its bottom pyramid, all that may be lifted, even if it has nowhere to land."""
    passing: str | None
    """The move that passes, when there is no other."""
    exchanged: list[str]
    """The cards that this seat has put under the pile."""

    unformed: list[str]
    """Cards in the hand whose figure stands, but must be formed again to score."""


class CardsSecrets(_Secrets):
    shows: dict[str, str]
    """By card, the move that shows it."""


class TableScene(PublicTable, TableSecrets):
    """The whole game, as one person sees it."""


class CardsScene(PublicCards, CardsSecrets):
    """A game with real pyramids, as one person sees it."""


class Hint(Model):
    turns: int
    """How many turns had been played."""

    turn: Turn
    why: str
    message: str
    """The key of the reason in the catalogues. It may name any of the following."""

    card: str | None
    rival: int | None
    moves_left: int | None
    piece: str | None
    other: str | None
    count: int | None

    figure: Tower
    """The pyramids to number on the table."""

    danger: Turn | None
    """The move that it forestalls or avoids."""


class Reading(Model):
    """What one seat can work out about the cards that it has not seen."""

    turns: int
    """How many turns had been played."""

    towers: dict[str, list[str]]
    """By its bottom pyramid, the unseen cards that a tower could become, nearest first."""

    wins_for: dict[str, list[int]]
    """By unseen card, the other seats that would win with it."""

    distances: dict[str, int | None] | None
    """If asked for, each of those cards' and the seat's own cards' fewest moves, if nobody
    interferes. None is more than `farthest`."""

    farthest: int
