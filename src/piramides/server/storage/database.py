"""Opening a database: durable and up to date. SQLite serves one process, and PostgreSQL many."""

import socket
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.exc import SQLAlchemyError

from piramides.server.errors import StartError
from piramides.server.storage.engines import engine_for, place_of, read_url, reason, sqlite_path
from piramides.server.storage.schema import migrate

LISTENER = "piramides listener"
"""The `application_name` by which a running server shows in PostgreSQL."""

_SCHEMA_LOCK = int.from_bytes(b"piraschm", signed=True)
_LOCK_OF_SCHEMA_2 = int.from_bytes(b"piramide", signed=True)
"""A server that knows no later schema holds this while it runs."""
_LISTENERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name = :name AND coalesce(state_change > now() - interval '10 s', true)"
)
_SECONDS_FOR_A_SERVER_TO_LEAVE = 1
_AUTO_VACUUM_FULL = 1


class Database:
    """An open, migrated database."""

    def __init__(self, address: str) -> None:
        url = read_url(address)
        self.file = sqlite_path(url)
        """None for PostgreSQL."""
        self._connection: Any = None
        self.engine = engine_for(url)
        with ExitStack() as opened:
            if self.file:
                opened.enter_context(exclusive_use(self.file))
                if not self.file.exists():
                    self.file.touch(mode=0o600)  # It holds everyone's cards.
            opened.callback(self.engine.dispose)
            event.listen(self.engine, "connect", self._on_connecting)
            with naming_faults(url), self.engine.begin() as connection:
                if not self.file:
                    _lock_the_schema(connection)
                migrate(connection)
            if self.file:
                self._make_it_shrink()
            self.close = opened.pop_all().close

    @contextmanager
    def driver(self) -> Iterator[Any]:
        """Lend the driver's own connection, which spares a move SQLAlchemy's work.

        In SQLite the block is one transaction. In PostgreSQL each statement is one.
        """
        if self.file:  # Its one connection is never lost, so the pool need not look it over.
            with self._connection:
                yield self._connection.execute("BEGIN").connection
            return
        with closing(self.engine.raw_connection()) as lent:
            connection: Any = lent.driver_connection
            connection.autocommit = True
            try:
                yield connection
            finally:
                if connection.closed:
                    lent.invalidate()
                else:
                    connection.autocommit = False

    def erase_deleted(self) -> None:
        """Empty SQLite's write-ahead log, which keeps deleted rows. A reader can put this off."""
        if not self.file:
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
        if self.file:
            with suppress(sqlite3.Error):  # The connection may have closed meanwhile.
                self._connection.interrupt()
        else:
            hang_up(self._connection)

    def _make_it_shrink(self) -> None:
        """Have SQLite give a deleted room's pages back. An older file is rebuilt for that, once."""
        # With no space to rebuild it, its free pages are still reused, and the next start tries.
        with closing(self.engine.raw_connection()) as connection, suppress(sqlite3.Error):
            cursor = connection.cursor()
            cursor.execute("PRAGMA auto_vacuum")
            if cursor.fetchall() != [(_AUTO_VACUUM_FULL,)]:
                cursor.execute("PRAGMA auto_vacuum=FULL")
                cursor.execute("VACUUM")
        self.erase_deleted()

    def _on_connecting(self, connection: Any, _: object) -> None:
        self._connection = connection
        if self.file:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        # If this server is cut off within a transaction, its rows are soon free for the others.
        connection.execute("SET idle_in_transaction_session_timeout = '2s'")
        connection.commit()


def hang_up(connection: Any) -> None:
    """Break a connection to PostgreSQL, so that whatever waits on it fails at once."""
    # It may have closed meanwhile.
    with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as link:
        link.shutdown(socket.SHUT_RDWR)


def _lock_the_schema(connection: Connection) -> None:
    """Wait for any other server that is migrating, and for a restore. It ends with the commit."""
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")


def exclude_servers(connection: Connection) -> None:
    """Refuse if a server is using this PostgreSQL database. None starts before the commit."""
    _lock_the_schema(connection)
    connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    deadline = time.monotonic() + _SECONDS_FOR_A_SERVER_TO_LEAVE
    old_lock = text(f"SELECT pg_try_advisory_xact_lock({_LOCK_OF_SCHEMA_2})")
    while connection.scalar(_LISTENERS, {"name": LISTENER}) or not connection.scalar(old_lock):
        if time.monotonic() > deadline:
            raise StartError("database_in_use")
        time.sleep(0.05)
        connection.exec_driver_sql("SELECT pg_stat_clear_snapshot()")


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
