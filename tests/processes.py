"""The server as its own process, started as users start it."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(*arguments, **environment):
    """Yields the process, with the `url` that it printed, and kills it afterwards."""
    command = [sys.executable, "-m", "piramides", *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | environment, **options) as process:
        try:
            process.said = ""
            while not (url := re.search(r"http://\S+", process.said)):
                line = process.stdout.readline()
                assert line, process.said
                process.said += line
            process.url = url[0]
            yield process
        finally:
            process.kill()


class KillableServer(ExitStack):
    """A server that comes back at the same address after a SIGKILL."""

    def __init__(self):
        super().__init__()
        self._port = free_port()
        self.kill_and_start()

    def kill_and_start(self):
        self.close()
        self.url = self.enter_context(running("serve", "--port", self._port)).url
