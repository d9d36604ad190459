import pytest

from benchmarks import cluster, failover
from tests.programs import program


@pytest.mark.slow
def test_whole_games_outlast_servers_that_are_killed_cut_off_and_replaced(chromium, tmp_path):
    """The drill itself checks every move, and each page's state against the server's."""
    nginx = program("nginx", package="nginx")
    with cluster.postgresql(program("initdb", package="PostgreSQL")) as place:
        database = f"postgresql://tester@/postgres?host={place}"
        games, _ = failover.run(chromium, nginx, database, tmp_path)
    log = (tmp_path / "servers.log").read_text("utf-8")
    assert (games > 1, log.count("it has gone silent") >= 2, "Traceback" in log) == (
        True,
        True,
        False,
    )
