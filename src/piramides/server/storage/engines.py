"""Connecting to SQLite or PostgreSQL, with the settings that keep rooms safe."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from piramides.server.errors import StartError

CONNECT_SECONDS = 5
# From a SQL_ASCII database the driver would return bytes, unless it is told an encoding.
_POSTGRESQL = {"connect_timeout": CONNECT_SECONDS, "client_encoding": "utf8"}


def read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StartError("bad_database_url") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StartError("bad_database_url")
    return url


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def sqlite_path(url: URL) -> Path | None:
    """Return the database's file, or None for PostgreSQL."""
    return Path(url.database or "").resolve() if url.drivername == "sqlite" else None


def place_of(url: URL) -> str:
    """Name a database for a message, without its password."""
    return str(url.database) if sqlite_path(url) else url.set(query={}).render_as_string()


def reason(error: Exception) -> str:
    """Return the first line of the driver's message. Later ones may quote a row, and a secret."""
    cause = getattr(error, "orig", None) or error
    return (str(cause) or type(cause).__name__).partition("\n")[0]


def engine_for(url: URL, **options: Any) -> Engine:
    """Make an engine with one connection. It neither locks nor changes the database."""
    options |= {"pool_size": 1, "max_overflow": 0, "hide_parameters": True}
    return _sqlite(url, options) if sqlite_path(url) else _postgresql(url, options)


def postgresql_settings(engine: Engine) -> dict[str, Any]:
    """Return the driver's arguments for one more connection to an engine's database."""
    return {**engine.dialect.create_connect_args(engine.url)[1], **_POSTGRESQL}


def _sqlite(url: URL, options: dict[str, Any]) -> Engine:
    engine = create_engine(url, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Python's driver would otherwise leave a migration outside its transaction.
        connection.isolation_level = None
        # Bytes that are not UTF-8 then damage only their own room, and not the whole query.
        connection.text_factory = lambda data: data.decode(errors="replace")
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _postgresql(url: URL, options: dict[str, Any]) -> Engine:
    try:
        return create_engine(url, pool_pre_ping=True, connect_args=_POSTGRESQL, **options)
    except ImportError:
        raise StartError("missing_extra", extra="postgres") from None
