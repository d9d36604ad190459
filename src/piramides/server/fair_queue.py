"""Sharing a few workers among clients, so that one who asks for much delays only itself."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

CLIENT = ContextVar("client", default="")
"""Whose request is being served. A task that it starts, such as a bot's turn, inherits it."""


class FairQueue:
    """A semaphore that serves the waiting clients in turn (round robin)."""

    def __init__(self, slots: int) -> None:
        self._free = slots
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    def competitors(self) -> int:
        """Count the current client's waiting jobs, and one for each other client that waits."""
        client = CLIENT.get()
        return len(self._waiting.get(client, ())) + len(self._waiting.keys() - {client})

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Wait for the current client's turn, and hold a slot for the block."""
        client, turn = CLIENT.get(), asyncio.Future[None]()
        self._waiting.setdefault(client, deque()).append(turn)
        self._hand_out()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._free += 1
            if client in self._waiting:  # To the back, behind those who came meanwhile.
                self._waiting[client] = self._waiting.pop(client)
            self._hand_out()

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            client = next(iter(self._waiting))
            turns = self._waiting.pop(client)
            if not (turn := turns.popleft()).cancelled():
                self._free -= 1
                turn.set_result(None)
            if turns:
                self._waiting[client] = turns
