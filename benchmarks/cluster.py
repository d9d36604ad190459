"""A PostgreSQL, servers that reach it by cables that can be cut, and an nginx. All on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import httpx

T = TypeVar("T")

HOSTING_PAGE = Path(__file__).parents[1] / "docs" / "server.md"
_SECONDS_TO_GIVE_UP = 60


def program(name: str) -> str:
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    return shutil.which(name, path=os.pathsep.join(map(str, folders))) or name


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + _SECONDS_TO_GIVE_UP
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def postgresql(initdb: str) -> Iterator[str]:
    """Run a cluster of its own, on a Unix socket. Yield the folder of that socket."""
    programs, folder = Path(initdb).resolve().parent, tempfile.mkdtemp()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)

    def run(name: str, *arguments: str) -> None:
        command = [str(programs / name), "-D", f"{folder}/data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-k {folder} -h ''", "start")
    try:
        yield folder
    finally:
        run("pg_ctl", "-m", "immediate", "stop")
        shutil.rmtree(folder)


class Cable:
    """Carries connections to a database. Once it is cut, they stay open and silent for good."""

    def __init__(self, database: str) -> None:
        before, folder = database.split("?host=")
        self._socket_file = f"{folder}/.s.PGSQL.5432"
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets: list[socket.socket] = []
        self._is_cut = threading.Event()
        self.database = before.replace("@/", f"@127.0.0.1:{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        self._is_cut.set()

    def mend(self) -> None:
        self._is_cut = threading.Event()

    def close(self) -> None:
        for one in (self._listener, *self._sockets):
            with suppress(OSError), one:
                one.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
                near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets += [near, far]
                far.connect(self._socket_file)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_carry, args=[*ends, self._is_cut], daemon=True).start()


def _carry(source: socket.socket, target: socket.socket, is_cut: threading.Event) -> None:
    with suppress(OSError):
        while (data := source.recv(65536)) and not is_cut.is_set():
            target.sendall(data)
    if not is_cut.is_set():
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


class Node:
    """A place for a server, which can be started there again and again."""

    def __init__(self, database: str, log: Path) -> None:
        self.cable, self.port, self._metrics_port = Cable(database), free_port(), free_port()
        self._log = log
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        command = [sys.executable, "-m", "piramides", "serve", "--database", self.cable.database]
        command += ["--port", str(self.port), "--metrics-port", str(self._metrics_port)]
        with self._log.open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)

    def is_healthy(self) -> bool:
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self.port}/healthz", trust_env=False).is_success
        return False

    def sockets(self) -> int:
        text = httpx.get(f"http://127.0.0.1:{self._metrics_port}/metrics", trust_env=False).text
        return int(re.findall(r"^piramides_sockets (\d+)", text, re.MULTILINE)[0])

    def stop(self) -> None:
        assert self._process
        self._process.terminate()

    def has_exited(self) -> bool:
        return not self._process or self._process.poll() is not None

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


@contextmanager
def nginx(path: str, ports: Sequence[int], folder: Path) -> Iterator[str]:
    """Run nginx before these ports, set up as the hosting page says. Yield its address."""
    blocks = re.findall(r"```nginx\n(.*?)```", HOSTING_PAGE.read_text("utf-8"), re.DOTALL)
    [written] = (block for block in blocks if block.startswith("upstream"))
    first, *others = re.findall(r" *server 10\..*\n", written)
    servers = (re.sub(r"10\.[\d.:]+", f"127.0.0.1:{one}", first) for one in ports)
    port = free_port()
    written = written.replace(first + "".join(others), "".join(servers))
    written = written.replace("listen 80", f"listen 127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    places = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {places} {written} }}"
    )
    with subprocess.Popen([path, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]) as process:
        try:
            wait_for((folder / "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()
