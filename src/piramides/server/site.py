"""Serving what `make site` built, so that a device can keep the page and play without us."""

import asyncio
import base64
import gzip
import hashlib
import io
import json
import mimetypes
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from piramides.rules import GameError

WORKER = "service-worker.js"
"""Its first line has the facts of the build: its source, and each file's hash."""

_PACKAGE = Path(__file__).parents[1]
_SOURCE_SUFFIXES = {".css", ".csv", ".html", ".js", ".json", ".py", ".svg", ".wasm"}
_NAMED_BY_HASH = re.compile(r"\w+-[0-9a-f]{12}/")
_OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>\s*')
_CHUNK_BYTES = 64 * 1024


def integrity(content: bytes) -> str:
    """Return a file's hash, as `fetch` checks it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def source_digest() -> str:
    """Hash this package. It comes out the same in a checkout and once installed."""
    hashes = sorted(
        (path.relative_to(_PACKAGE).as_posix(), integrity(path.read_bytes()))
        for path in _PACKAGE.rglob("*")
        if path.suffix in _SOURCE_SUFFIXES
    )
    return integrity(json.dumps(hashes).encode())


class Site:
    """It is read whole at the start, so that building it again cannot mix two versions."""

    def __init__(self, folder: Path) -> None:
        try:
            worker = (folder / WORKER).read_bytes()
            build = json.loads(worker.partition(b";\n")[0].removeprefix(b"const BUILD = "))
            hashes, page = dict(build["files"]), (folder / "index.html").read_text("utf-8")
        except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
            raise GameError("not_the_site", folder=folder) from None
        if build.get("source") != source_digest():
            raise GameError("site_of_other_code", folder=folder)
        self._files = [_File.of(WORKER, worker)]
        for name, expected in hashes.items():
            content = (folder / name).read_bytes() if (folder / name).is_file() else None
            if content is None or integrity(content) != expected:
                raise GameError("site_damaged", folder=folder, file=name)
            self._files.append(_File.of(name, content))
        # The server sends its own policy, which also names its sockets.
        self.page = _OWN_POLICY.sub("", page).replace(
            'data-backends="browser"', 'data-backends="server browser"'
        )

    def routes(self) -> list[Route]:
        return [Route(f"/{file.name}", file.reply) for file in self._files]


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    compressed: bytes
    """Compressing Python for each visitor would hold up the rooms for most of a second."""
    etag: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "_File":
        return cls(name, gzip.compress(content, 6), f'W/"{integrity(content)}"')

    async def reply(self, request: Request) -> Response:
        headers = {"etag": self.etag, "vary": "Accept-Encoding"}
        if _NAMED_BY_HASH.match(self.name):
            headers["cache-control"] = "public, max-age=31536000, immutable"
        if request.headers.get("if-none-match") == self.etag:
            return Response(status_code=304, headers=headers)
        stream: io.BufferedIOBase = io.BytesIO(self.compressed)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers |= {"content-encoding": "gzip", "content-length": str(len(self.compressed))}
        else:
            stream = gzip.GzipFile(fileobj=stream)
        media_type = mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        return StreamingResponse(_chunks(stream), headers=headers, media_type=media_type)


async def _chunks(stream: io.BufferedIOBase) -> AsyncIterator[bytes]:
    """Send a piece at a time, so that a slow visitor's connection holds no copy of the whole."""
    while chunk := stream.read(_CHUNK_BYTES):
        yield chunk
        await asyncio.sleep(0)  # Nor does a quick visitor's hold up the rooms.
