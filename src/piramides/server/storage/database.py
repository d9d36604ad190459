"""Opening a database: durable, up to date, and for this process alone."""

import socket
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, event
from sqlalchemy.exc import SQLAlchemyError

from piramides.server.errors import StartError
from piramides.server.storage.engines import engine_for, place_of, read_url, reason, sqlite_path
from piramides.server.storage.schema import migrate

_ADVISORY_LOCK = int.from_bytes(b"piramide", signed=True)


class Database:
    """An open, migrated database that no other server may use.

    Rooms live in one process's memory, so two servers on one database would disagree.
    """

    def __init__(self, address: str) -> None:
        url = read_url(address)
        self._path = sqlite_path(url)
        self._connection: Any = None
        self.engine = engine_for(url)
        with ExitStack() as opened:
            if self._path:
                opened.enter_context(exclusive_use(self._path))
                if not self._path.exists():
                    self._path.touch(mode=0o600)  # It holds everyone's cards.
            opened.callback(self.engine.dispose)
            event.listen(self.engine, "connect", self._on_connecting)
            with naming_faults(url), self.engine.begin() as connection:
                migrate(connection)
            self.close = opened.pop_all().close

    def erase_deleted(self) -> None:
        """Empty SQLite's write-ahead log, which keeps deleted rows. A reader can put this off."""
        if not self._path:
            return
        with closing(self.engine.raw_connection()) as connection, suppress(sqlite3.Error):
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout=0")  # Waiting for a backup would stop every room.
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute("PRAGMA busy_timeout=5000")

    def interrupt(self) -> None:
        """Make the work in progress on another thread fail, even if the database is frozen."""
        with suppress(Exception):  # The connection may have closed meanwhile.
            if self._path:
                self._connection.interrupt()
            else:
                with socket.socket(fileno=socket.dup(self._connection.fileno())) as link:
                    link.shutdown(socket.SHUT_RDWR)

    def _on_connecting(self, connection: Any, _: object) -> None:
        self._connection = connection
        if self._path:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        # The lock lasts as long as the only connection, so it is taken again at each reconnection.
        query = "SELECT pg_try_advisory_lock(%s)"
        if not connection.execute(query, [_ADVISORY_LOCK]).fetchone()[0]:
            connection.close()
            raise StartError("database_in_use")
        connection.commit()


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """Keep every other server, and any restore, from this SQLite file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(f"{path}.lock", thread_local=False).acquire(timeout=0)
    except Timeout:
        raise StartError("database_in_use") from None
    with held:
        yield


@contextmanager
def naming_faults(url: URL) -> Iterator[None]:
    """Turn the driver's errors in the block into one that names this database."""
    try:
        yield
    except SQLAlchemyError as error:
        raise StartError("bad_database", database=place_of(url), reason=reason(error)) from error
