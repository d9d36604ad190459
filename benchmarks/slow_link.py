"""A slow link to a port on loopback. Chromium's own throttling leaves workers out."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

_PACKET_BYTES = 1460


class _Direction:
    """One way along the link. All connections share it, a packet each in turn."""

    def __init__(self, bits_per_second: int, delay: float) -> None:
        self._seconds_per_byte, self._delay, self._free_at = 8 / bits_per_second, delay, 0.0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await reader.read(_PACKET_BYTES):
                sent_at = max(self._free_at, loop.time()) + len(packet) * self._seconds_per_byte
                self._free_at = sent_at
                loop.call_at(sent_at + self._delay, _deliver, writer, packet)
                # Waking early keeps the link full, though a sleep may run over.
                await asyncio.sleep(sent_at - loop.time() - 0.05)
        await asyncio.sleep(self._free_at + self._delay - loop.time() + 0.01)
        writer.close()


def _deliver(writer: asyncio.StreamWriter, packet: bytes) -> None:
    if not writer.is_closing():
        writer.write(packet)


@contextmanager
def slow_link(port: int, bits_per_second: int, round_trip: float) -> Iterator[str]:
    """Yield the address at which the link begins."""
    up, down = (_Direction(bits_per_second, round_trip / 2) for _ in range(2))

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError), closing(writer):
            await asyncio.sleep(round_trip)  # The handshake.
            replies, server = await asyncio.open_connection("127.0.0.1", port)
            with closing(server):
                await asyncio.gather(up.carry(reader, server), down.carry(replies, writer))

    async def finish() -> None:
        listener.close()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            assert task
            task.cancel()
        await asyncio.gather(*filter(None, others), return_exceptions=True)

    with closing(asyncio.new_event_loop()) as loop:
        (thread := threading.Thread(target=loop.run_forever)).start()
        listening = asyncio.start_server(connect, "127.0.0.1", 0)
        listener = asyncio.run_coroutine_threadsafe(listening, loop).result()
        try:
            yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/"
        finally:
            asyncio.run_coroutine_threadsafe(finish(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
