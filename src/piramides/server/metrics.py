"""Figures for Prometheus, on a port of their own. No label holds a name, an address or a room."""

from collections.abc import Callable

from piramides.rooms.service import RoomService
from piramides.server import network
from piramides.server.errors import StartError
from piramides.server.storage.store import SqlStore

try:
    import prometheus_client as prometheus
except ImportError:
    raise StartError("missing_extra", extra="metrics") from None


class Metrics:
    def __init__(self, rooms: RoomService, store: SqlStore) -> None:
        self._registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=self._registry)
        self._calls = prometheus.Histogram(
            "piramides_call_seconds",
            "How long calls took, by name and by their refusal's code",
            ["call", "outcome"],
            registry=self._registry,
        )
        loaded = rooms.registry.loaded

        def count_sockets() -> int:
            # Prometheus's thread copies them, since the event loop may be adding one.
            return sum(len(live.subscribers) for live in loaded.copy().values())

        self._gauge("rooms_in_memory", "Rooms that this server holds", lambda: len(loaded))
        self._gauge("sockets", "Sockets that follow a room", count_sockets)
        self._gauge("stored_bytes", "What all the rooms take", lambda: store.space.used)
        self._gauge("stored_bytes_bound", "Where new games stop", lambda: store.space.bound)
        self._gauge("database_faults", "Since this server started", lambda: store.worker.faults)

    def note_call(self, name: str, outcome: str, seconds: float) -> None:
        self._calls.labels(name, outcome).observe(seconds)

    def serve(self, host: str, port: int) -> Callable[[], None]:
        """Start answering, and return the function that stops it."""
        network.listen(host, port).close()  # Gives the reason, if the port cannot be had.
        server, _ = prometheus.start_http_server(port, host, self._registry)

        def stop() -> None:
            server.shutdown()
            server.server_close()

        return stop

    def _gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        prometheus.Gauge(f"piramides_{name}", meaning, registry=self._registry).set_function(read)
