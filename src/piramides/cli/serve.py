"""`piramides serve`: run the web server."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import unquote, urlsplit

import typer

from piramides.cli.failures import UsageError
from piramides.cli.folders import data_folder, rooms_database
from piramides.formats.files import MEGABYTE
from piramides.locales import Words

DEFAULT_PORT = 8315


def _option(name: str, metavar: str | None = None, *others: str, **checks: Any) -> Any:
    """Declare an option that a `PIRAMIDES_*` environment variable, or else `others`, can set."""
    variable = "PIRAMIDES_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=[variable, *others], metavar=metavar, **checks)


DataDirOption = Annotated[Path | None, _option("data-dir", "folder")]
DatabaseOption = Annotated[str | None, _option("database", "url")]


def serve(
    context: typer.Context,
    host: Annotated[str | None, _option("host", "address")] = None,
    port: Annotated[int, _option("port", "0..65535", "PORT", min=0, max=65535)] = DEFAULT_PORT,
    lan: Annotated[bool, _option("lan")] = False,
    share: Annotated[bool, _option("share")] = False,
    data_dir: DataDirOption = None,
    database: DatabaseOption = None,
    root_path: Annotated[str | None, _option("root-path", "path")] = None,
    public_url: Annotated[str | None, _option("public-url", "url")] = None,
    site: Annotated[Path | None, _option("site", "folder")] = None,
    retention_days: Annotated[int | None, _option("retention-days", "count", min=1)] = None,
    limit_factor: Annotated[int, _option("limit-factor", "count", min=1)] = 1,
    max_megabytes: Annotated[int | None, _option("max-megabytes", "count", min=1)] = None,
    metrics_port: Annotated[
        int | None, _option("metrics-port", "1..65535", min=1, max=65535)
    ] = None,
) -> None:
    # Imported here, so that other commands and --help start quickly.
    from piramides.cli.invitations import share_through, show_lan_addresses
    from piramides.server import cloudflared, network
    from piramides.server.app import create_app
    from piramides.server.running import Server, tune_the_interpreter
    from piramides.server.settings import Limits, Settings

    words: Words = context.obj
    if share:
        cloudflared.find()
    if public_url:
        public_url = _checked_url(public_url).rstrip("/") + "/"
    path = unquote(urlsplit(public_url or "").path if root_path is None else root_path).strip("/")
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    limits = Limits(stored_bytes=max_megabytes * MEGABYTE) if max_megabytes else Limits()
    settings = Settings(
        database or rooms_database(data_dir or data_folder()),
        root_path=f"/{path}" if path else "",
        public_url=public_url,
        site=site,
        retention_days=retention_days,
        metrics_address=(host, metrics_port) if metrics_port else None,
        limits=limits.times(limit_factor),
    )
    app = create_app(settings)
    server = Server(app, network.listen(host, port))
    print(words("serve.running", url=server.url))
    if lan:
        show_lan_addresses([public_url] if public_url else server.urls() or [server.url], words)
    if sys.stdout.isatty():  # A container or a service has no window.
        print(words("serve.stop"))
    sys.stdout.flush()
    tune_the_interpreter()
    server.run(beside=share_through(server.tunnel, words) if share else None)


def _checked_url(url: str) -> str:
    with contextlib.suppress(ValueError):
        if (parts := urlsplit(url)).scheme in ("http", "https") and parts.netloc:
            return url
    raise UsageError("bad_public_url")
