"""What the calls return, besides the models of rooms and scenes in `rooms/`."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from piramides.bots.story import Verdict
from piramides.formats.schema import CardJson
from piramides.locales.rulebook import Section
from piramides.rooms.events import Phrase
from piramides.rooms.models import Seat
from piramides.rooms.scene_models import Card, Hint, Model, TableScene, Turn
from piramides.rules.house_rules import Value

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class File:
    content: bytes
    media_type: str


@dataclass(frozen=True, slots=True)
class Encoded(Generic[T]):
    """A large result that its job has already written as JSON, so that the backend need not."""

    json: bytes


class ErrorMessage(Model):
    code: str
    message: str


class FoundRoom(Model):
    id: str


class Limits(Model):
    """Of a user's own deck."""

    cards: int
    name_length: int
    image_megabytes: int
    image_megapixels: int
    image_side: int


class HouseRuleControl(Model):
    """A house rule on a form: a switch if it has two values, or else a list to choose from."""

    name: str
    values: list[Value]
    """The default is first."""

    label: str
    """The key of a message. That of a switch describes its second value."""

    in_cards_only: bool


class Setup(Model):
    """What never changes while a page is open."""

    deck: list[Card]
    levels: list[str]
    """Weakest first."""

    usual_level: str
    childrens_level: str
    goal_seconds: float
    sections: list[Section]
    """The outline of the rules."""

    house_rules: list[HouseRuleControl]
    """In the order of the forms."""

    paints: dict[str, dict[str, str]]
    """By name, the colours in which a pyramid can be drawn."""

    limits: Limits
    avatars: list[str]
    phrases: list[Phrase]
    widths: list[int]
    """Of the pyramids' drawings, by size."""

    heights: list[int]
    rises: list[list[float]]
    """By lower and upper size, how far above one pyramid's base the next one's is."""


class Replay(Model):
    seats: list[Seat]
    deck: list[Card]
    scenes: list[TableScene]
    """The deal, then the game after each turn."""


class Chapter(Model):
    name: str
    puzzles: list[str]


class PuzzlePosition(Model):
    id: str
    """In its usual spelling."""

    scene: TableScene
    cards: list[Card]
    solution: list[str]
    """A shortest one from the start, so its length is par."""

    stars: int | None
    """None until it is solved."""


class ReviewProgress(Model):
    done: int
    total: int


class TurningPoint(Hint):
    """A mistake with the move that would have been better, or a good move with its reason."""

    seat: int
    is_mistake: bool
    before: float
    after: float
    """The seat's probability of winning, as on the graph."""

    exchanged: str | None
    """The card that the played move gave up."""


class Setback(Model):
    """A goal against a seat, as `bots/story.py` tells it."""

    turns: int
    """How many had been played before the seat's last turn."""

    seat: int
    scorer: int
    card: str
    scored: int
    seen: int | None
    verdict: Verdict
    probability: float
    is_opened: bool
    danger: Turn | None
    """The scoring move, if it was already on the table."""

    stop: Turn | None


class Review(Model):
    chances: list[list[float]]
    """By turn and seat, the probability of winning."""

    turning_points: list[TurningPoint]
    setbacks: list[Setback]


class DecidingTurn(Model):
    turns: int
    why: str
    seat: int
    card: str


class LookBack(Model):
    deciding: DecidingTurn | None
    """None if the game was not played to its end."""

    puzzles: list[str]


class UploadedDeck(Model):
    cards: list[CardJson]
    faces: list[Card]
    """The same cards, as the page draws them."""

    image_files: dict[str, str]
    """By card, the name of the image that the file gives it."""

    pasted_images: dict[str, str]
    """By card, the PNG or JPEG file that is pasted in its row, in Base64."""
    most_players: int
    warnings: list[str]


class SharedJoin(Model):
    join: list[str]
    """The lower pyramid and the upper one."""

    cards: list[str]


class DeckReport(Model):
    """It can be played if it has no fault. The counts are of the cards that have none."""

    card_faults: dict[str, str]
    deck_fault: str | None
    warnings: list[str]
    repeats: list[str]
    """The cards whose figure an earlier one has. That is allowed, but is often a slip."""
    most_players: int
    frames: dict[str, int]
    uses: dict[str, int]
    shared_joins: list[SharedJoin]


class DeckLink(Model):
    code: str


class PrintSample(Model):
    name: str
    svg: str
    """The card's face, without its name."""


class PrintPreview(Model):
    samples: list[PrintSample]
    warnings: list[str]


class Network(Model):
    urls: list[str]
    """With none, the address in the page's own bar is the one to share."""

    can_switch: bool
    """Whether this page may open or close the backend to the local network, and the tunnel."""

    tunnel_url: str | None = None
    """The address for friends anywhere, while the tunnel is open."""

    is_tunnel_lost: bool = False
    """Whether the tunnel has ended by itself."""

    install_command: str | None = None
    """If the tunnel's program is missing, the command that installs it."""
