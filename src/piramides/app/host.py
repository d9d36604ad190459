"""What a host provides to the calls, and what it says about whoever is calling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from piramides.app import results
from piramides.bots.review import TurnReview
from piramides.locales import Language
from piramides.rooms.service import RoomService
from piramides.rules import Game, Move

T = TypeVar("T")


class Workers(Protocol):
    """Does slow work where it does not hold up the rooms."""

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job that is no part of a game: a replay, a deck file or a PDF."""

    async def judge(self, game: Game, played: Move | None) -> TurnReview:
        """Review one turn."""


class Network(Protocol):
    """How other devices can reach this host. `is_local` is as in `Caller`."""

    def describe(self, is_local: bool) -> results.Network: ...

    async def switch(self, is_open: bool, is_local: bool) -> results.Network:
        """Open or close the host to the local network."""

    async def qr_code(self, text: str) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class Host:
    rooms: RoomService
    workers: Workers
    network: Network
    moves_in_a_replay: int
    moves_in_a_review: int


@dataclass(frozen=True, slots=True)
class Caller:
    """What comes with every call, besides its body."""

    language: Language = "en"
    room_id: str = ""
    token: str | None = None
    seat: int | None = None
    is_local: bool = False
    """Whether the page is open on the computer that hosts it."""
