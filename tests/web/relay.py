"""A bad network: a relay on loopback that mistreats requests, replies and socket handshakes."""

import asyncio
import contextlib
import random
import re
import threading
from collections import Counter

FAULTS = ("delay", "duplicate", "drop_request", "drop_reply", "swallow_request", "swallow_reply")


class Relay:
    """Passes everything until `fault_rate`, `outage` or `strips_upgrade` is set."""

    def __init__(self, server_port, seed=0):
        self.fault_rate = 0
        self.outage = None
        """The fault that every request meets. Open sockets then go silent for good."""

        self.strips_upgrade = False
        self.faults = Counter()
        self.swallowed = 0
        """How many requests are waiting for a reply that will never come."""

        self._server_port, self._rng = server_port, random.Random(seed)
        self._deck_of_faults = []
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._is_listening = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        self._is_listening.wait()

    def close(self):
        self._runner.get_loop().call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self):
        with self._runner:
            self._runner.run(self._listen())

    async def _listen(self):
        self._closing = asyncio.Event()
        listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/"
        self._is_listening.set()
        await self._closing.wait()
        listener.close()

    def _next_fault(self):
        """Faults are dealt from a shuffled deck, so that a short game meets every kind."""
        if self.outage or self._rng.random() >= self.fault_rate:
            return self.outage
        self._deck_of_faults = self._deck_of_faults or self._rng.sample(FAULTS, len(FAULTS))
        return self._deck_of_faults.pop()

    async def _serve(self, reader, writer):
        gone = (OSError, asyncio.IncompleteReadError, asyncio.CancelledError)
        with contextlib.suppress(*gone), contextlib.closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
            body = await reader.readexactly(int(length[1]) if length else 0)
            if self.strips_upgrade:
                head = re.sub(rb"Upgrade: .*\r\n", b"", head)
            is_socket = b"Upgrade: " in head
            if not is_socket:
                head = re.sub(rb"Connection: .*\r\n", b"Connection: close\r\n", head)
            fault = self._next_fault()
            self.faults[fault, is_socket] += 1
            await self._pass(head + body, fault, is_socket, reader, writer)

    async def _pass(self, request, fault, is_socket, reader, writer):
        if fault == "delay":
            await asyncio.sleep(self._rng.uniform(0.3, 2))
        if fault not in ("drop_request", "swallow_request"):
            replies, server = await self._send(request)
            with contextlib.closing(server):
                if fault in ("drop_reply", "swallow_reply"):
                    await replies.read(1)
                elif is_socket:
                    await asyncio.gather(self._pipe(reader, server), self._pipe(replies, writer))
                else:
                    writer.write(await replies.read())
                    await writer.drain()
        if fault == "duplicate":
            await asyncio.sleep(self._rng.uniform(0, 1))
            replies, server = await self._send(request)
            with contextlib.closing(server):
                await replies.read(1)
        if fault in ("swallow_request", "swallow_reply"):
            self.swallowed += 1
            try:
                await reader.read()  # Until the page gives up.
            finally:
                self.swallowed -= 1

    async def _send(self, request):
        replies, server = await asyncio.open_connection("127.0.0.1", self._server_port)
        server.write(request)
        return replies, server

    async def _pipe(self, reader, writer):
        is_silent = False
        while data := await reader.read(65536):
            is_silent = is_silent or self.outage is not None
            if not is_silent:
                writer.write(data)
        writer.close()
