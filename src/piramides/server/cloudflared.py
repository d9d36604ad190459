"""Running `cloudflared`, which carries visitors from a public address to a local port."""

import asyncio
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from piramides.locales import printable
from piramides.rooms.errors import RefusedError
from piramides.server import tether

# It is logged in a box. An error may name Cloudflare's own address, under the same domain.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_TIME_AND_LEVEL = re.compile(r"^\S+Z [A-Z]{3} ")
_LONGEST_REASON = 200
_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "i686": "386"}


def path() -> str | None:
    return shutil.which("cloudflared")


def find() -> str:
    """Return the program's path, or refuse with the command that installs it."""
    if found := path():
        return found
    raise RefusedError("no_cloudflared", command=install_command())


def install_command() -> str:
    if platform.system() == "Windows":
        return "winget install --id Cloudflare.cloudflared"
    if platform.system() == "Darwin":
        return "brew install cloudflared"
    url = f"{_RELEASES}/cloudflared-linux-{_PROCESSORS.get(platform.machine(), 'amd64')}"
    target = "/usr/local/bin/cloudflared"
    return f"sudo curl -fLo {target} {url} && sudo chmod +x {target}"


class Cloudflared:
    """One run of the program. A thread reads its log, since Windows' event loop cannot."""

    def __init__(self, program: str, port: int) -> None:
        self._loop = asyncio.get_running_loop()
        self.address: asyncio.Future[str | None] = self._loop.create_future()
        """Set once Cloudflare has accepted a connection, or to None if the program ends first."""
        self.ended = asyncio.Event()
        self.last_words = ""

        # The owner's own settings, meant for another tunnel, would answer each request with 404.
        self._folder = tempfile.TemporaryDirectory()
        (config := Path(self._folder.name, "config.yml")).write_text("no-autoupdate: true\n")
        command = [program, "tunnel", "--config", str(config), "--url", f"http://127.0.0.1:{port}"]
        self._process = subprocess.Popen(
            [sys.executable, "-I", tether.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl-C is for the server, which first finishes its requests.
        )
        threading.Thread(target=self._read_the_log, daemon=True).start()

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        await self.ended.wait()

    def _read_the_log(self) -> None:
        assert self._process.stdout
        address = None
        with self._folder, self._process:
            for line in filter(str.strip, self._process.stdout):
                self.last_words = printable(_TIME_AND_LEVEL.sub("", line.strip()))[:_LONGEST_REASON]
                if found := _ADDRESS.search(line):
                    address = found[1]
                elif address and _CONNECTED.search(line):
                    self._loop.call_soon_threadsafe(self._settle, address)
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._settle, None)
            self._loop.call_soon_threadsafe(self.ended.set)

    def _settle(self, address: str | None) -> None:
        if not self.address.done():
            self.address.set_result(address)
