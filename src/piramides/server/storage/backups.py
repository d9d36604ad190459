"""Backing rooms up, and restoring them. A backup is a SQLite file, whichever database it is of."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, delete, insert, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from piramides.rooms.errors import DamagedRoomError
from piramides.rooms.gatherings.gathering import gathering_from_rows
from piramides.rooms.stored import room_from_rows
from piramides.rooms.tokens import GATHERING_ID
from piramides.rules import GameError
from piramides.server.storage.database import (
    Database,
    exclude_servers,
    exclusive_use,
    naming_faults,
)
from piramides.server.storage.engines import (
    engine_for,
    place_of,
    read_url,
    reason,
    sqlite_path,
    sqlite_url,
)
from piramides.server.storage.schema import migrate, schema_version
from piramides.server.storage.tables import event_rows, events, metadata, sightings

_ROWS_AT_A_TIME = 1000


@dataclass(frozen=True, slots=True)
class Contents:
    """What a backup holds."""

    rooms: int
    damaged: list[str]
    """The ids of those that cannot be read."""


def back_up(address: str, file: Path) -> Contents:
    """Copy the rooms, as they stand at one moment, to a private file. The server may be running."""
    url = read_url(address)
    _check_apart(url, file)
    with _snapshot(url) as source, _staged(file) as staged:
        _copy_to_file(source, staged, file)
        contents = _check(staged)
        staged.replace(file)
    return contents


def restore(address: str, file: Path, folder: Path, force: bool) -> tuple[Contents, Path | None]:
    """Replace all the rooms with a backup's. Return its contents, and the copy of what was there.

    That copy is beside a SQLite database, or else in `folder`. A backup with damaged rooms, or
    with none, needs `force`.
    """
    url = read_url(address)
    _check_apart(url, file)
    live = sqlite_path(url)
    name = f"rooms-before-restore-{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.sqlite"
    kept = (live.parent if live else folder) / name
    _check_integrity(file)
    with _snapshot(sqlite_url(file)) as source:
        kept.parent.mkdir(parents=True, exist_ok=True)
        with _staged(kept) as staged:
            _copy_to_file(source, staged, kept)
            contents = _check(staged)
            if contents.damaged and not force:
                raise GameError("damaged_backup", file=file, rooms=contents.damaged)
            if not (contents.rooms or force):
                raise GameError("empty_backup", file=file)
            if live:
                _replace_file(live, staged, kept)
            else:
                _replace_rows(address, staged, kept)
    return contents, kept if kept.exists() else None


def _check_apart(url: URL, file: Path) -> None:
    live = sqlite_path(url)
    if live and str(file.resolve()) in (f"{live}{suffix}" for suffix in ("", "-wal", "-shm")):
        raise GameError("backup_is_database", file=file)


def _check_integrity(file: Path) -> None:
    """Have SQLite check every page of a backup."""
    file.open("rb").close()  # Names a missing file or a folder, which SQLite would not.
    try:
        with closing(sqlite3.connect(file)) as connection:
            [verdict] = connection.execute("PRAGMA integrity_check").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise GameError("damaged_database", database=file, reason=verdict.partition("\n")[0])


@contextmanager
def _snapshot(url: URL) -> Iterator[Connection]:
    """Open an existing database of rooms, in a transaction that sees no later write."""
    path = sqlite_path(url)
    if path:
        path.stat()  # Connecting would create a missing file.
    engine = engine_for(url) if path else engine_for(url, isolation_level="REPEATABLE READ")
    try:
        with naming_faults(url), engine.begin() as connection:
            if schema_version(connection) is None:
                raise GameError("no_rooms_here", database=place_of(url))
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _staged(file: Path) -> Iterator[Path]:
    """Yield an empty private file beside this one, and remove it unless it has been renamed."""
    staged = file.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        staged.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(file)) from error
    try:
        yield staged
    finally:
        staged.unlink(missing_ok=True)


def _copy_to_file(source: Connection, staged: Path, destination: Path) -> None:
    """Copy the rooms into an empty file, and migrate them to the latest schema."""
    version, engine = str(schema_version(source)), engine_for(sqlite_url(staged))
    try:
        with engine.begin() as target:
            migrate(target, version)
            _copy_rows(source, target)
            migrate(target)
    except SQLAlchemyError as error:  # The source's faults have been named by now.
        raise GameError("cannot_write_copy", file=destination, reason=reason(error)) from error
    finally:
        engine.dispose()


def _copy_rows(source: Connection, target: Connection) -> None:
    for table, rows in _batches(source):
        target.execute(insert(table), rows)


def _batches(source: Connection) -> Iterator[tuple[Table, list[dict[str, Any]]]]:
    with naming_faults(source.engine.url):
        # An older backup lacks the newer tables.
        present = {*inspect(source).get_table_names()} - {sightings.name}
        for table in (one for one in metadata.sorted_tables if one.name in present):
            rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_A_TIME))
            for batch in rows.mappings().partitions():
                yield table, [dict(row) for row in batch]


def _check(file: Path) -> Contents:
    """Rebuild every room in a backup, as the server would."""
    with _snapshot(sqlite_url(file)) as connection:
        ids, damaged = connection.scalars(select(events.c.room).distinct()).all(), []
        for one in ids:
            rebuild = gathering_from_rows if GATHERING_ID.fullmatch(one) else room_from_rows
            try:
                rebuild(one, event_rows(connection, one))
            except DamagedRoomError:
                damaged.append(one)
    return Contents(sum(not GATHERING_ID.fullmatch(one) for one in ids), damaged)


def _replace_file(live: Path, staged: Path, kept: Path) -> None:
    """Swap a SQLite database's file. The old one is kept byte for byte, since it may be damaged."""
    with exclusive_use(live):
        if live.exists():
            # After a crash, the latest moves are in the write-ahead log. This moves them in.
            with suppress(sqlite3.Error), closing(sqlite3.connect(live)) as old:
                old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            _copy_privately(live, kept)
        if (log := Path(f"{live}-wal")).exists():
            log.replace(f"{kept}-wal")
        Path(f"{live}-shm").unlink(missing_ok=True)
        staged.replace(live)


def _copy_privately(source: Path, target: Path) -> None:
    with _staged(target) as staged:
        with source.open("rb") as old, staged.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
        staged.replace(target)


def _replace_rows(address: str, staged: Path, kept: Path) -> None:
    """Swap a PostgreSQL database's rows, in one transaction."""
    with (
        closing(Database(address)) as database,
        _snapshot(sqlite_url(staged)) as source,
        naming_faults(database.engine.url),
        database.engine.begin() as target,
    ):
        exclude_servers(target)
        with _staged(kept) as copy:
            _copy_to_file(target, copy, kept)
            copy.replace(kept)
        for table in metadata.sorted_tables:
            target.execute(delete(table))
        _copy_rows(source, target)
