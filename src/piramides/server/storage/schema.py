"""The version of a database's schema, and migrating it."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from piramides.server.errors import StartError


def schema_version(connection: Connection) -> str | None:
    """Return the version, or None if the database has never held rooms. Refuse a newer one."""
    version = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if version is not None and version not in known:
        raise StartError("newer_database")
    return version


def migrate(connection: Connection, version: str = "head") -> None:
    """Bring the schema up to a version, by default the latest."""
    schema_version(connection)
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def _config() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config
