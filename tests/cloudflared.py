"""A stand-in for `cloudflared` and for Cloudflare's edge. It serves HTTPS on loopback only.

It logs as version 2023 and later do. `CLOUDFLARED_DOES` can make it `fail` or `hang`.
"""

import asyncio
import json
import os
import secrets
import ssl
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from tests.programs import program

CHECKOUT = Path(__file__).parents[1]
FAILURE = (
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
)


class StandIn:
    """Puts the stand-in first on the PATH, and tells of its latest run."""

    def __init__(self, folder, monkeypatch, port):
        self.folder, self.port = folder, port
        making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=edge"
        command = [program("openssl", package="OpenSSL"), *making.split()]
        files = ["-keyout", folder / "key.pem", "-out", folder / "cert.pem"]
        subprocess.run([*command, *files], check=True, capture_output=True)
        (script := folder / "cloudflared").write_text(
            f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(CHECKOUT)!r})\n"
            f"from tests.cloudflared import main\nmain({str(folder)!r}, {port})\n"
        )
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    @property
    def run(self):
        """Its `pid`, its public `host`, and the `origin` that it was told to carry visitors to."""
        return json.loads((self.folder / "run.json").read_text())

    @property
    def is_running(self):
        status = Path(f"/proc/{self.run['pid']}/status")
        with suppress(OSError):
            return "zombie" not in status.read_text()
        return False


def log(text):
    print(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} INF {text}", file=sys.stderr, flush=True)


async def pour(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
            await writer.drain()
    writer.close()


async def carry(origin, reader, writer):
    """Pass one request on. The visitor's address is the last byte of the loopback one it used."""
    with suppress(OSError, asyncio.IncompleteReadError):
        lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
        visitor = "203.0.113." + writer.get_extra_info("peername")[0].rpartition(".")[2]
        is_socket = any(line.lower().startswith("upgrade:") for line in lines)
        replaced = ("cf-connecting-ip:", "connection:")
        lines = [line for line in lines if not line.lower().startswith(replaced)]
        lines += [f"Cf-Connecting-Ip: {visitor}", f"X-Forwarded-For: {visitor}"]
        lines += ["X-Forwarded-Proto: https", f"Connection: {'Upgrade' if is_socket else 'close'}"]
        replies, requests = await asyncio.open_connection("127.0.0.1", origin)
        requests.write("\r\n".join([*lines, "", ""]).encode("latin-1"))
        await asyncio.gather(pour(reader, requests), pour(replies, writer))


async def serve(folder, port):
    origin = int(sys.argv[sys.argv.index("--url") + 1].rpartition(":")[2])
    host, does = f"calm-{secrets.token_hex(3)}.trycloudflare.com", os.getenv("CLOUDFLARED_DOES")
    (folder / "run.json").write_text(
        json.dumps({"pid": os.getpid(), "host": host, "origin": origin})
    )
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if does == "fail":
        sys.exit(FAILURE)
    created = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    log(f"+{'-' * 92}+")
    for text in (created, f"https://{host}"):
        log(f"|  {text:90}|")
    log(f"+{'-' * 92}+")
    if does != "hang":
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        await asyncio.start_server(partial(carry, origin), "127.0.0.1", port, ssl=context)
        log("Registered tunnel connection connIndex=0 event=0 location=mad01 protocol=quic")
    await asyncio.Event().wait()


def main(folder, port):
    asyncio.run(serve(Path(folder), port))
