"""How much each client may still do."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from piramides.server.errors import RefusedError
from piramides.server.settings import Limits


def client_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Allowance:
    def __init__(self, rate: RateLimitItem) -> None:
        self._rate = rate
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, connection: HTTPConnection) -> None:
        if not self._windows.hit(self._rate, client_of(connection)):
            raise self._refusal(connection)

    @contextmanager
    def spent_on_failure(self, connection: HTTPConnection) -> Iterator[None]:
        """Paid for in advance, so that many guesses at once cannot slip past the count."""
        client = client_of(connection)
        self.spend(connection)
        yield
        self._windows.hit(self._rate, client, cost=-1)

    def _refusal(self, connection: HTTPConnection) -> RefusedError:
        reset = self._windows.get_window_stats(self._rate, client_of(connection)).reset_time
        return RefusedError("too_often", 429, seconds=max(1, math.ceil(reset - time.time())))


class Allowances:
    def __init__(self, limits: Limits) -> None:
        self.rooms = Allowance(RateLimitItemPerHour(limits.rooms_per_hour))
        self.joins = Allowance(RateLimitItemPerMinute(limits.failed_joins_per_minute))
        self.codes = Allowance(RateLimitItemPerMinute(limits.wrong_codes_per_minute))
        self.jobs = Allowance(RateLimitItemPerMinute(limits.jobs_per_minute))
        self.long_jobs = Allowance(RateLimitItemPerMinute(limits.long_jobs_per_minute))
        self._limits = limits
        self._sockets = Counter[tuple[str, ...]]()

    @contextmanager
    def socket(self, connection: HTTPConnection, room_id: str) -> Iterator[None]:
        client = client_of(connection)
        most = {(client,): self._limits.sockets, (client, room_id): self._limits.sockets_per_room}
        if any(self._sockets[holder] >= limit for holder, limit in most.items()):
            raise RefusedError("too_many_sockets", 429)
        self._sockets.update(most.keys())
        try:
            yield
        finally:
            for holder in most:
                self._sockets[holder] -= 1
                if not self._sockets[holder]:
                    del self._sockets[holder]
