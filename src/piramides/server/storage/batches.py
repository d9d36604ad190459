"""Serving together the requests that wait together."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """Runs one batch at a time. An item is only ever in a batch that starts after it arrives."""

    def __init__(
        self,
        serve: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]],
        seconds_to_gather: float,
    ) -> None:
        """`serve` returns a result for each item. When busy, it waits a while between batches."""
        self._serve, self._seconds_to_gather = serve, seconds_to_gather
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        result = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        self._worker = self._worker or asyncio.create_task(self._serve_all())
        return result

    async def _serve_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                results = await self._serve([item for item, _ in batch])
            except Exception as error:
                for _, waiter in batch:
                    if not waiter.done():
                        waiter.set_exception(error)
            else:
                for (_, waiter), result in zip(batch, results, strict=True):
                    if not waiter.done():
                        waiter.set_result(result)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(self._seconds_to_gather)
        self._worker = None
