"""How long a searching bot thinks."""

import time
from dataclasses import dataclass

SECONDS = 0.5

PLAYOUTS_PER_BATCH = 600
"""A search looks at the clock after about this many."""


@dataclass(frozen=True, slots=True)
class Budget:
    """How much a bot may think about one move."""

    seconds: float = SECONDS
    playouts: int | None = None
    """If given, it replaces `seconds`, so that seeded moves do not depend on the device."""

    def deadline(self) -> float:
        return time.perf_counter() + self.seconds
