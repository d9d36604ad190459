"""What a device can ask a room to do. `decide.py` has the rule for each.

Each `MemberCommand` is also a call of the page's, under its own name in snake case.
"""

from typing import ClassVar

from pydantic import Field

from piramides.formats.schema import StrictModel
from piramides.rooms.events import Phrase
from piramides.rooms.tokens import UNGUESSABLE_LENGTH


class _Command(StrictModel):
    refusal_if_repeated: ClassVar[str | None] = None
    """The code that a retry gets when an earlier try did arrive."""


class Joining(_Command):
    """Take the first open seat. The game starts when none is left."""

    name: str
    picture: str = ""
    request_id: str | None = Field(
        default=None,
        description=f"Random, secret and at least {UNGUESSABLE_LENGTH} characters long.",
    )


class SeatClaim(_Command):
    """Take the seat that a link offers."""

    secret: str
    request_id: str | None = None


class Moving(_Command):
    """Play a move, unless the table has changed since this version."""

    version: int
    move: str


class Resigning(_Command):
    """Give up for good. A device with several seats must name one."""

    seat: int | None = None


class SayAPhrase(_Command):
    refusal_if_repeated = "said_just_now"
    phrase: Phrase


class AskTakeBack(_Command):
    refusal_if_repeated = "stale_version"
    version: int


class AnswerTakeBack(_Command):
    """Consent or refuse. Any player can refuse, which is also how the asker withdraws."""

    turns: int
    agree: bool


class RenameAPlayer(_Command):
    seat: int
    name: str
    picture: str = ""


class SeatABot(_Command):
    """Give a bot a seat that nobody has taken."""

    refusal_if_repeated = "seat_not_open"
    seat: int
    level: str


class RemoveAPlayer(_Command):
    """Take a seat from its holder. Before the game it opens, and during it a bot plays on."""

    refusal_if_repeated = "stale_version"
    seat: int
    version: int


class LeaveTheRoom(_Command):
    """Give up the device's seats: for good before the game, and to a stand-in during it."""


class CallAStandIn(_Command):
    """Have a bot play for the player on turn, who has gone."""

    refusal_if_repeated = "not_overdue"
    seat: int


class ComeBack(_Command):
    """Take the device's seats back from a stand-in. A host also ends any vote to replace them."""

    even_if_left: bool = True


class OfferASeat(_Command):
    """Let whoever has this secret claim a seat, once. The host may offer someone else's."""

    seat: int
    secret: str = Field(min_length=UNGUESSABLE_LENGTH)


class VoteForAHost(_Command):
    """Name the player who is to replace a host who has gone."""

    refusal_if_repeated = "host_is_here"
    seat: int


class StopTheGame(_Command):
    pass


class AcceptARematch(_Command):
    """Take the seats that this room keeps for the device."""


MemberCommand = (
    SayAPhrase
    | AskTakeBack
    | AnswerTakeBack
    | RenameAPlayer
    | SeatABot
    | RemoveAPlayer
    | LeaveTheRoom
    | CallAStandIn
    | ComeBack
    | OfferASeat
    | VoteForAHost
    | StopTheGame
    | AcceptARematch
)
Command = Joining | SeatClaim | Moving | Resigning | MemberCommand
