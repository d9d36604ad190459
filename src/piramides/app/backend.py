"""What a backend provides to the calls, and what it says about whoever is calling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from piramides.app import bodies, results
from piramides.locales import Language
from piramides.rooms.room import Room
from piramides.rooms.service import RoomService

T = TypeVar("T")

MOVES_IN_A_REPLAY = 3000
MOVES_IN_A_REVIEW = 600


class Jobs(Protocol):
    """Does slow work that is no part of a game, where it does not hold up the rooms."""

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job. It may go to another process, so it and its result must pickle."""


class Network(Protocol):
    """How other devices can reach this backend. `is_owner` is as in `Caller`."""

    def describe(self, is_owner: bool) -> results.Network: ...

    async def switch(self, is_open: bool, is_owner: bool) -> results.Network:
        """Open or close the backend to the local network."""

    async def switch_tunnel(self, is_open: bool, is_owner: bool) -> results.Network:
        """Open or close the backend to friends anywhere."""


class Pushes(Protocol):
    """Tells devices of a game over days while their page is closed."""

    async def public_key(self) -> str: ...

    async def subscribe(
        self, room: Room, key: str, wanted: bodies.PushAddress | None, language: Language
    ) -> None:
        """Replace a device's subscription to a room, or remove it."""


@dataclass(frozen=True, slots=True)
class Backend:
    rooms: RoomService
    jobs: Jobs
    network: Network
    moves_in_a_replay: int = MOVES_IN_A_REPLAY
    moves_in_a_review: int = MOVES_IN_A_REVIEW
    can_print: bool = True
    pushes: Pushes | None = None


@dataclass(frozen=True, slots=True)
class Caller:
    """What comes with every call, besides its body."""

    language: Language = "en"
    room_id: str = ""
    token: str | None = None
    seat: int | None = None
    is_owner: bool = False
    """Whether it is the page of the person who runs the server, on the server's computer."""
