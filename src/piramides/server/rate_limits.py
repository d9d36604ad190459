"""Rate limits: how often each client may do each kind of thing."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from piramides.rooms.errors import RefusedError
from piramides.server.settings import Limits

Kind = Literal["rooms", "joins", "codes", "jobs", "long_jobs"]
Counted = Literal["all", "successes", "failures"]


class RateLimit:
    def __init__(self, rate: RateLimitItem, counted: Counted = "all") -> None:
        self._rate = rate
        self._counted = counted
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    @contextmanager
    def attempt(self, client: str) -> Iterator[None]:
        """Count the block against the client, or refuse it if the limit is reached.

        It is counted in advance and refunded later, so that many at once cannot slip past.
        """
        if not self._windows.hit(self._rate, client):
            reset = self._windows.get_window_stats(self._rate, client).reset_time
            raise RefusedError("too_often", seconds=max(1, math.ceil(reset - time.time())))
        outcome: Counted = "failures"
        try:
            yield
            outcome = "successes"
        finally:
            if self._counted not in ("all", outcome):
                self._windows.hit(self._rate, client, cost=-1)


def rate_limits(limits: Limits) -> dict[Kind, RateLimit]:
    return {
        "rooms": RateLimit(RateLimitItemPerHour(limits.rooms_per_hour), "successes"),
        "joins": RateLimit(RateLimitItemPerMinute(limits.failed_joins_per_minute), "failures"),
        "codes": RateLimit(RateLimitItemPerMinute(limits.wrong_codes_per_minute), "failures"),
        "jobs": RateLimit(RateLimitItemPerMinute(limits.jobs_per_minute)),
        "long_jobs": RateLimit(RateLimitItemPerMinute(limits.long_jobs_per_minute)),
    }


class SocketLimit:
    """Bounds how many sockets a client has open, in all and in one room."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open = Counter[tuple[str, ...]]()

    @contextmanager
    def opened(self, client: str, room_id: str) -> Iterator[None]:
        most = {(client,): self._limits.sockets, (client, room_id): self._limits.sockets_per_room}
        if any(self._open[holder] >= limit for holder, limit in most.items()):
            raise RefusedError("too_many_sockets")
        self._open.update(most.keys())
        try:
            yield
        finally:
            for holder in most:
                self._open[holder] -= 1
                if not self._open[holder]:
                    del self._open[holder]
