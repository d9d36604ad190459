"""A stand-in for a container engine. It runs what `scripts/check_image.sh` has built.

The user, variables, command and health check are read from the Dockerfile's last stage.
"""

import json
import os
import re
import shlex
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.hosting import eventually

CHECKOUT = Path(__file__).parents[1]
PATIENCE = 120


def last_stage():
    text = (CHECKOUT / "Dockerfile").read_text("utf-8").replace("\\\n", " ")
    return dict(re.findall(r"^([A-Z]+) (.*)", text.rpartition("\nFROM ")[2], re.M))


class Container(ExitStack):
    """It has an empty volume, and no home folder to write in."""

    def __init__(self, root, environment):
        super().__init__()
        self._root, self._stage = root, last_stage()
        self.volume = Path(self.enter_context(tempfile.TemporaryDirectory(dir=root)))
        self._log = self.enter_context(tempfile.NamedTemporaryFile("a"))  # noqa: SIM115
        pairs = shlex.split(self._stage["ENV"].replace("$PATH", os.defpath))
        variables = dict(self.outside(pair).split("=", 1) for pair in pairs)
        self._options = {
            "env": {"HOME": "/nonexistent", **variables, **environment},
            "cwd": self.outside(self._stage["WORKDIR"]),
        }
        if os.geteuid() == 0:
            user, group = map(int, self._stage["USER"].split(":"))
            os.chown(self.volume, user, group)
            self._options |= {"user": user, "group": group, "extra_groups": []}

    def outside(self, text):
        """Change the image's paths for those that stand for them."""
        text = re.sub(rf"{self._stage['VOLUME']}\b", str(self.volume), text)
        return text.replace("/opt/piramides", f"{self._root}/opt/piramides")

    def run(self, *command, **options):
        command = [self.outside(word) for word in command]
        return subprocess.run(command, timeout=PATIENCE, **self._options, **options)

    def is_healthy(self):
        check = json.loads(self._stage["HEALTHCHECK"].partition("CMD")[2])
        return self.run(*check, capture_output=True).returncode == 0

    @property
    def log(self):
        return Path(self._log.name).read_text("utf-8")

    def start(self):
        command = json.loads(self.outside(self._stage["CMD"]))
        process = subprocess.Popen(command, stdout=self._log, stderr=self._log, **self._options)
        self.process = self.enter_context(process)
        self.callback(process.kill)
        eventually(lambda: process.poll() is not None or self.is_healthy(), PATIENCE)
        assert process.poll() is None, self.log
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def compose(self, line):
        """Do what a `docker compose` command would, for the service `game`."""
        match shlex.split(line, comments=True)[2:]:
            case ["exec", "game", *command]:
                assert self.process.poll() is None
                self.run(*command, check=True)
            case ["run", "--rm", "-T", "game", *command, "<", file]:
                self.run(*command, input=Path(file).read_bytes(), check=True)
            case ["cp", source, target]:
                source = self.outside(source.removeprefix("game:"))
                subprocess.run(["cp", source, target], check=True)
            case ["stop", "game"]:
                self.stop()
            case ["start", "game"]:
                self.start()
            case _:
                raise NotImplementedError(line)
