"""All that can be set about a server."""

import random
from dataclasses import dataclass, field, replace

KILOBYTE = 1024


@dataclass(frozen=True, slots=True)
class Limits:
    """Guards against abuse. A client is an address, and a whole school may share one."""

    rooms_per_hour: int = 600
    failed_joins_per_minute: int = 60
    wrong_codes_per_minute: int = 20
    jobs_per_minute: int = 120
    long_jobs_per_minute: int = 30
    sockets: int = 1200
    sockets_per_room: int = 50

    body_bytes: int = 512 * KILOBYTE
    uploading_bytes: int = 32 * KILOBYTE * KILOBYTE
    message_bytes: int = 4 * KILOBYTE
    unread_pushes: int = 100
    events_per_room: int = 20_000
    moves_in_a_replay: int = 3000
    moves_in_a_review: int = 600

    def times(self, factor: int) -> "Limits":
        """With every per-client limit raised."""
        return replace(
            self,
            rooms_per_hour=self.rooms_per_hour * factor,
            failed_joins_per_minute=self.failed_joins_per_minute * factor,
            wrong_codes_per_minute=self.wrong_codes_per_minute * factor,
            jobs_per_minute=self.jobs_per_minute * factor,
            long_jobs_per_minute=self.long_jobs_per_minute * factor,
            sockets=self.sockets * factor,
            sockets_per_room=self.sockets_per_room * factor,
        )


@dataclass(frozen=True, slots=True)
class Timing:
    """In seconds."""

    bot_turn: float = 1.1
    goal: float = 2.6
    """How much longer a bot waits after a goal, while pages celebrate it."""

    thinking: float = 0.5
    upload: float = 60
    presence: float = 60
    stand_in: float = 120
    transfer: float = 600
    hello: float = 10
    idle_room: float = 600
    sweep: float = 2


@dataclass(frozen=True, slots=True)
class Settings:
    database: str
    root_path: str = ""
    public_url: str | None = None
    retention_days: float | None = None
    limits: Limits = Limits()
    timing: Timing = Timing()
    dealer: random.Random = field(default_factory=random.SystemRandom)
    """Shuffles, and picks who starts."""
