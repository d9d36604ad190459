import gc
import io
import signal
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from piramides.cli import main
from tests.cloudflared import StandIn
from tests.hosting import Host
from tests.processes import free_port
from tests.push_service import PushService

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell ignores Ctrl-C for a background job, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Spare the tests' servers long collections, as a real one is spared.

    PostgreSQL ends a transaction in which a server pauses for two seconds.
    """
    gc.freeze()


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's files, or depends on their language or terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIRAMIDES_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("LANGUAGE", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def prose(self):
        """The output, however its lines were wrapped."""
        return " ".join(self.out.split())


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process, with piped input."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def serve(tmp_path):
    """Starts a server with any settings, and stops it after the test."""
    hosts = []

    def serve(database=f"sqlite:///{tmp_path}/rooms.sqlite", **settings):
        hosts.append(Host(database, **settings))
        return hosts[-1]

    yield serve
    for host in hosts:
        host.http.close()
        host.stop()


@pytest.fixture
def host(serve):
    return serve()


@pytest.fixture
def cloudflared(tmp_path_factory, monkeypatch):
    return StandIn(tmp_path_factory.mktemp("cloudflared"), monkeypatch, free_port())


@pytest.fixture
def push_service():
    service = PushService()
    yield service
    service.stop()
