import secrets

import pytest
from sqlalchemy import create_engine

from benchmarks import cluster
from tests.programs import program


@pytest.fixture(scope="session")
def postgresql():
    """The folder of a cluster's socket."""
    with cluster.postgresql(program("initdb", package="PostgreSQL")) as folder:
        yield folder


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
