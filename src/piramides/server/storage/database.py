"""Opening a database: durable, up to date, and for this process alone."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from piramides.server.errors import StartError

_ADVISORY_LOCK = int.from_bytes(b"piramide", signed=True)


class Database:
    """An open, migrated database that no other server may use.

    Rooms live in one process's memory, so two servers on one database would disagree.
    """

    def __init__(self, address: str) -> None:
        url = _read_url(address)
        self._file_lock: FileLock | None = None
        is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = self._sqlite(url) if is_sqlite else _postgresql(url)
        try:
            _migrate(self.engine)
        except BaseException as error:
            self.close()
            if isinstance(error, CommandError):
                raise StartError("newer_database") from error
            if isinstance(error, SQLAlchemyError):
                place = url.database if is_sqlite else url.set(query={}).render_as_string()
                raise StartError("bad_database", database=place, reason=reason(error)) from error
            raise

    def erase_deleted(self) -> None:
        """Empty SQLite's write-ahead log, which keeps deleted rows. A reader can put this off."""
        if not self._file_lock:
            return
        with closing(self.engine.raw_connection()) as connection, suppress(sqlite3.Error):
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout=0")  # Waiting for a backup would stop every room.
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute("PRAGMA busy_timeout=5000")

    def close(self) -> None:
        self.engine.dispose()
        if self._file_lock:
            self._file_lock.release()

    def _sqlite(self, url: URL) -> Engine:
        path = Path(url.database or "").resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file_lock = FileLock(f"{path}.lock", thread_local=False)
        try:
            self._file_lock.acquire(timeout=0)
        except Timeout:
            raise StartError("database_in_use") from None
        if not path.exists():
            path.touch(mode=0o600)  # It holds everyone's cards.
        engine = _engine(url)

        @event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            # Python's driver would otherwise leave a migration outside its transaction.
            connection.isolation_level = None
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
                connection.execute(f"PRAGMA {pragma}")

        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        return engine


def reason(error: Exception) -> str:
    """Return the first line of the driver's message. Later ones may quote a row, and a secret."""
    return str(getattr(error, "orig", None) or type(error).__name__).partition("\n")[0]


def _read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StartError("bad_database_url") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StartError("bad_database_url")
    return url


def _engine(url: URL, **options: Any) -> Engine:
    return create_engine(url, pool_size=1, max_overflow=0, hide_parameters=True, **options)


def _postgresql(url: URL) -> Engine:
    try:
        engine = _engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    except ImportError:
        raise StartError("missing_extra", extra="postgres") from None

    # The lock lasts as long as the only connection, so it is taken again at each reconnection.
    @event.listens_for(engine, "connect")
    def claim(connection: Any, _: object) -> None:
        query = "SELECT pg_try_advisory_lock(%s)"
        if not connection.execute(query, [_ADVISORY_LOCK]).fetchone()[0]:
            connection.close()
            raise StartError("database_in_use")
        connection.commit()

    return engine


def _migrate(engine: Engine) -> None:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
