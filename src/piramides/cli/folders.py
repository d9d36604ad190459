"""Where Pirámides keeps what it stores for the user."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Return `PIRAMIDES_DATA_DIR` if it is set, or else the system's folder for user data."""
    chosen = os.environ.get("PIRAMIDES_DATA_DIR")
    return Path(chosen) if chosen else user_data_path("piramides", appauthor=False)


def rooms_database(folder: Path) -> str:
    """Return the URL of the SQLite database of rooms in this folder."""
    from sqlalchemy import URL

    return URL.create("sqlite", database=str(folder / "rooms.sqlite")).render_as_string()
