"""Rate limits: how often each client may do each kind of thing."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from piramides.app.policy import Cost
from piramides.rooms.errors import RefusedError
from piramides.server.settings import Limits

Counted = Literal["all", "successes", "failures"]

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

_SECONDS_OF_BURST = 1
"""A longer one, at full speed, would show in the other clients' delays."""
_LONGEST_WAIT = 5
_SECONDS_OF_COMPANY = 10
_TIMES_AS_FAST_ALONE = 3


# By hand, since the `limits` package cannot refund a hit, which `attempt` needs. It also reads the
# wall clock, so setting the computer's time back could lock a client out.
class RateLimit:
    """A token bucket for each client: `amount` at once, refilled evenly over `seconds`."""

    def __init__(
        self,
        amount: int,
        seconds: float,
        counted: Counted = "all",
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._seconds, self._seconds_per_token = seconds, seconds / amount
        self._counted = counted
        self._clock = clock
        self._full_at: dict[str, float] = {}

    def take(self, client: str, tokens: int = 1) -> None:
        """Take tokens from the client's bucket, or refuse if it has too few."""
        now = self._clock()
        refill = max(0, self._full_at.get(client, now) - now) + tokens * self._seconds_per_token
        if refill > self._seconds:
            raise RefusedError("too_often", seconds=math.ceil(refill - self._seconds))
        _note(self._full_at, client, now + refill, now)

    @contextmanager
    def attempt(self, client: str) -> Iterator[None]:
        """Count the block against the client, or refuse it if the limit is reached.

        It is counted in advance and refunded later, so that many at once cannot slip past.
        """
        self.take(client)
        outcome: Counted = "failures"
        try:
            yield
            outcome = "successes"
        finally:
            if self._counted not in ("all", outcome) and client in self._full_at:
                self._full_at[client] -= self._seconds_per_token


class Pace:
    """Has a client that asks too fast wait its turn, so a program is slowed and not broken.

    One that has the server to itself, as a school or a simulation may, goes three times as fast.
    """

    def __init__(
        self,
        per_second: int,
        burst_seconds: float = _SECONDS_OF_BURST,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._interval, self._burst_seconds, self._clock = 1 / per_second, burst_seconds, clock
        self._free_at: dict[str, float] = {}
        self._last_client: str | None = None
        self._shared_until = -math.inf

    async def wait(self, client: str) -> None:
        if seconds := self.delay(client):
            await asyncio.sleep(seconds)

    def delay(self, client: str) -> float:
        """Take the client's next turn, and return how far off it is. Refuse if that is too far."""
        now = self._clock()
        if self._last_client not in (client, None):
            self._shared_until = now + _SECONDS_OF_COMPANY
        self._last_client = client
        turn = max(now, self._free_at.get(client, now))
        if (delay := turn - now - self._burst_seconds) > _LONGEST_WAIT:
            raise RefusedError("too_often", seconds=_LONGEST_WAIT)
        step = self._interval / (1 if now < self._shared_until else _TIMES_AS_FAST_ALONE)
        _note(self._free_at, client, turn + step, now)
        return max(0, delay)


def _note(times: dict[str, float], client: str, until: float, now: float) -> None:
    """Keep clients in order of use, so that those whose time has passed drop from the front."""
    times.pop(client, None)
    while times and times[oldest := next(iter(times))] <= now:
        del times[oldest]
    times[client] = until


def rate_limits(limits: Limits) -> dict[Cost, RateLimit]:
    return {
        "rooms": RateLimit(limits.rooms_per_hour, HOUR, "successes"),
        "joins": RateLimit(limits.failed_joins_per_minute, MINUTE, "failures"),
        "codes": RateLimit(limits.wrong_codes_per_half_hour, HOUR / 2, "failures"),
        "jobs": RateLimit(limits.jobs_per_minute, MINUTE),
        "long_jobs": RateLimit(limits.long_jobs_per_minute, MINUTE),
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
