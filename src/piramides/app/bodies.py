"""What the page sends with a call."""

from pydantic import Field

from piramides.art.sheets.edition import Paper, PyramidSize
from piramides.formats.schema import CardJson, RulesJson, Shape
from piramides.locales import Language
from piramides.rooms.commands import NewSeat


class NewRoom(Shape):
    seats: list[NewSeat]
    rules: RulesJson | None = None
    deck: list[CardJson] | None = None
    open_hands: bool = False
    simple: bool = False
    hints: bool = False


class ShortCode(Shape):
    code: str


class Joining(Shape):
    name: str
    request_id: str | None = Field(None, description="Random and secret. A retry repeats it.")


class SeatClaim(Shape):
    secret: str
    request_id: str | None = None


class RoomList(Shape):
    ids: list[str] = Field(max_length=20)


class Moving(Shape):
    version: int
    move: str


class TakeBackRequest(Shape):
    version: int


class TakeBackAnswer(Shape):
    turns: int
    agree: bool


class BotSeating(Shape):
    seat: int
    level: str


class SeatNumber(Shape):
    number: int


class LanguageChoice(Shape):
    language: Language


class Attempt(Shape):
    """A move that is not among the legal ones, and the table on which it was tried."""

    towers: list[list[str]]
    locked: list[str]
    rules: RulesJson
    move: str


class QrText(Shape):
    text: str = Field(max_length=400)


class PrintOrder(Shape):
    paper: Paper = "a4"
    backs: bool = False
    save_ink: bool = False
    pyramids: PyramidSize = "normal"
    colours: dict[str, str] | None = None
    deck: list[CardJson] | None = None
