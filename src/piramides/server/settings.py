"""All that can be set about a server."""

import random
from dataclasses import dataclass, field, replace
from pathlib import Path

from piramides.app.backend import MOVES_IN_A_REPLAY, MOVES_IN_A_REVIEW
from piramides.formats.files import MEGABYTE
from piramides.rooms.dependencies import Clock
from piramides.rooms.service import MAX_EVENTS
from piramides.rooms.timing import Timing

KILOBYTE = 1024

_PUSH_SERVICES = (
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|web\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)


@dataclass(frozen=True, slots=True)
class Limits:
    """Guards against abuse. A client is an address, and a whole school may share one."""

    requests_per_second: int = 200
    """While other clients are being served. It is a move every three seconds in 600 rooms."""
    new_game_bytes_per_day: int = 32 * MEGABYTE
    """8,000 games with the standard deck, or 1,000 with 200 cards of one's own."""
    change_bytes_per_day: int = 100 * MEGABYTE
    """Half a million moves."""
    rooms_per_hour: int = 600
    failed_joins_per_minute: int = 240
    wrong_codes_per_half_hour: int = 200
    jobs_per_minute: int = 600
    long_jobs_per_minute: int = 120
    uploaded_bytes_per_minute: int = 16 * KILOBYTE * KILOBYTE
    sockets: int = 1200
    sockets_per_room: int = 100

    stored_bytes: int = 2000 * MEGABYTE
    """Over this, new games are refused. It holds 50,000 games of 180 moves."""
    bytes_for_running_games: int = 1000 * MEGABYTE
    """How far past that bound the games already made can take the total."""
    stop_seconds: int = 25
    """For what has been accepted to finish. Hosting services commonly kill after 30."""
    body_bytes: int = 512 * KILOBYTE
    uploading_bytes: int = 32 * KILOBYTE * KILOBYTE
    upload_seconds: float = 60
    job_seconds: float = 120
    store_seconds: float = 8
    tunnel_seconds: float = 30
    push_seconds: float = 10
    hello_seconds: float = 10
    message_bytes: int = 4 * KILOBYTE
    unread_pushes: int = 100
    events_per_room: int = MAX_EVENTS
    moves_in_a_replay: int = MOVES_IN_A_REPLAY
    moves_in_a_review: int = MOVES_IN_A_REVIEW

    def times(self, factor: int) -> "Limits":
        """Return these limits with every per-client one multiplied."""
        return replace(
            self,
            requests_per_second=self.requests_per_second * factor,
            new_game_bytes_per_day=self.new_game_bytes_per_day * factor,
            change_bytes_per_day=self.change_bytes_per_day * factor,
            rooms_per_hour=self.rooms_per_hour * factor,
            failed_joins_per_minute=self.failed_joins_per_minute * factor,
            wrong_codes_per_half_hour=self.wrong_codes_per_half_hour * factor,
            jobs_per_minute=self.jobs_per_minute * factor,
            long_jobs_per_minute=self.long_jobs_per_minute * factor,
            uploaded_bytes_per_minute=self.uploaded_bytes_per_minute * factor,
            sockets=self.sockets * factor,
            sockets_per_room=self.sockets_per_room * factor,
        )


@dataclass(frozen=True, slots=True)
class Settings:
    database: str
    root_path: str = ""
    public_url: str | None = None
    site: Path | None = None
    """What `make site` built. With it, a device can keep the page."""
    retention_days: float | None = None
    owner_secret: str | None = None
    """With it, the owner's page may open the server to the local network. With none, nobody may."""
    metrics_address: tuple[str, int] | None = None
    push_services: str = _PUSH_SERVICES
    """A pattern for the only origins that are posted to. Only a test should change it."""
    limits: Limits = Limits()
    timing: Timing = field(default_factory=Timing)
    clock: Clock = field(default_factory=Clock)
    rng: random.Random = field(default_factory=random.SystemRandom)
    """Shuffles, picks who starts, and makes the tokens. Only a test should change it."""
