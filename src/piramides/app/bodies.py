"""What the page sends with a call."""

from typing import Annotated

from pydantic import Base64Bytes, Field, Strict

from piramides.art.sheets.edition import Paper, PyramidSize
from piramides.formats.schema import DeckJson, RulesJson, StrictModel
from piramides.rooms.deal import NewSeat
from piramides.rules import Colour, Piece
from piramides.rules.deck import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS

Pieces = Annotated[list[str], Field(max_length=len(Piece))]
Colours = Annotated[dict[str, str], Field(max_length=len(Colour))]
Images = Annotated[dict[str, Annotated[Base64Bytes, Strict(False)]], Field(max_length=MAX_CARDS)]


class PushAddress(StrictModel):
    """Where a browser takes pushes, and the keys that only it can read them with."""

    endpoint: str = Field(max_length=1024)
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=30)


OPTIONS = {"open_hands", "simple", "hints", "turn_seconds"}
"""The fields of a `TableSetUp` that become a room's `Options`."""


class TableSetUp(StrictModel):
    rules: RulesJson | None = None
    deck: DeckJson | None = None
    open_hands: bool = False
    simple: bool = False
    hints: bool = False
    turn_seconds: int | None = Field(None, ge=5, le=14 * 24 * 60 * 60)


class NewRoom(TableSetUp):
    seats: list[NewSeat] = Field(max_length=MAX_PLAYERS)
    cards_only: bool = False
    colours: Colours | None = None


class NewGathering(TableSetUp):
    table_size: int = Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)


class Empty(StrictModel):
    pass


class PushWish(StrictModel):
    subscription: PushAddress | None
    """None to be told no more."""


class ShortCode(StrictModel):
    code: str


class HeldRooms(StrictModel):
    tokens: dict[str, Annotated[list[str], Field(max_length=20)]] = Field(max_length=20)
    """By room, the tokens that a device has had there."""


class Asking(StrictModel):
    with_distances: bool


class Switch(StrictModel):
    is_open: bool


class Attempt(StrictModel):
    """A move that is not among the legal ones, and the table on which it was tried."""

    towers: list[Pieces] = Field(max_length=len(Piece))
    locked: Pieces
    rules: RulesJson
    piece: str
    onto: str | None


class PuzzleAttempt(StrictModel):
    id: str = Field(description="A puzzle's, or a date.")
    moves: list[str] = Field(max_length=500)
    had_a_hint: bool = False


class PlayingOn(StrictModel):
    turns: int = Field(description="How many of the game's turns to keep.")


class QrText(StrictModel):
    text: str = Field(max_length=400)


class DeckAndRules(StrictModel):
    deck: DeckJson
    rules: RulesJson


class PrintOrder(StrictModel):
    paper: Paper = "a4"
    backs: bool = False
    save_ink: bool = False
    pyramids: PyramidSize = "normal"
    colours: Colours | None = None
    deck: DeckJson | None = None
    images: Images = Field({})
    """The user's own pictures, by id. They are used for this PDF and not kept."""
