"""The promised bodies and replies, as OpenAPI describes them."""

from typing import Literal

from pydantic import BaseModel, Field

from piramides.formats.schema import CardJson, RulesJson, Shape
from piramides.rules import Reason
from piramides.server.rooms.room import Status


class NewSeat(Shape):
    kind: Literal["human", "open", "bot"]
    name: str = ""
    level: str = "normal"


class NewRoom(Shape):
    seats: list[NewSeat]
    rules: RulesJson | None = None
    deck: list[CardJson] | None = None
    open_hands: bool = False
    simple: bool = False
    hints: bool = False


class Hosting(BaseModel):
    id: str
    token: str


class Joining(Shape):
    name: str
    request_id: str | None = Field(None, description="Random and secret. A retry repeats it.")


class Joined(BaseModel):
    seat: int
    token: str


class Moving(Shape):
    version: int
    move: str


class Outcome(BaseModel):
    winner: int
    reason: Reason


class State(BaseModel, extra="allow"):
    """Other fields belong to the page, and may change."""

    version: int
    status: Status
    seat: int | None
    turn: int | None
    towers: list[list[str]]
    hand: list[str]
    legal_moves: list[str]
    outcome: Outcome | None


class Error(BaseModel):
    code: str
    message: str
