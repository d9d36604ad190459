import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from tests.programs import program


@pytest.fixture(scope="session")
def postgresql():
    """A cluster of its own, on a Unix socket. Gives the folder of that socket."""
    programs = Path(program("initdb", package="PostgreSQL")).resolve().parent
    folder = tempfile.mkdtemp()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)

    def run(name, *arguments):
        command = [programs / name, "-D", f"{folder}/data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-k {folder} -h ''", "start")
    yield folder
    run("pg_ctl", "-m", "immediate", "stop")
    shutil.rmtree(folder)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/rooms.sqlite"
    folder, name = request.getfixturevalue("postgresql"), f"test_{secrets.token_hex(4)}"
    admin = create_engine(f"postgresql+psycopg://tester@/postgres?host={folder}")
    with admin.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    admin.dispose()
    return f"postgresql://tester@/{name}?host={folder}"
