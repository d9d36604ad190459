"""`piramides` with no command: start a local server and open its page in the browser."""

import contextlib
import http.client
import secrets
import socket
import threading
import time
import webbrowser
from pathlib import Path

from piramides.cli.folders import data_folder, rooms_database
from piramides.cli.serve import DEFAULT_PORT
from piramides.formats import write_file
from piramides.locales import Words

_HOST = "127.0.0.1"
_SECONDS_TO_REMEMBER_LAN_ACCESS = 6 * 60 * 60
_SECONDS_TO_WAIT_FOR_RUNNING_SERVER = 5


def open_in_browser(words: Words) -> None:
    """Serve the page and open it, or only open it if a server is already running."""
    from piramides.server.app import create_app
    from piramides.server.errors import StartError
    from piramides.server.network import url_of
    from piramides.server.running import Server, tune_the_interpreter
    from piramides.server.settings import Settings

    folder = data_folder()
    port_file, phones_file = folder / "port", folder / "open-to-phones"
    secret = _owner_secret(folder / "owner-secret")
    # The page keeps it, and takes it out of the address. No server is sent what follows a #.
    as_owner = f"#owner={secret}"
    try:
        app = create_app(Settings(rooms_database(folder), owner_secret=secret))
    except StartError as error:
        port = _port_of_running_server(port_file) if error.code == "database_in_use" else None
        if port is None:
            raise
        url = url_of(_HOST, port) + as_owner
        print(words("serve.already_running", url=url), flush=True)
        webbrowser.open(url)
        return

    def remember_phones(welcome: bool) -> None:
        with contextlib.suppress(OSError):
            phones_file.touch() if welcome else phones_file.unlink()

    server = Server(app, _listen(port_file, words), remember_phones)
    url = server.url + as_owner
    print(words("serve.running", url=url), words("serve.stop"), sep="\n", flush=True)
    # A text-mode browser would not return until it is closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    tune_the_interpreter()
    # Recent LAN access is restored, so that a restart in mid-game does not lock phones out.
    server.run(open_to_lan=_age_in_seconds(phones_file) < _SECONDS_TO_REMEMBER_LAN_ACCESS)


def _owner_secret(file: Path) -> str:
    """Return the secret that marks the owner's page. It is kept, so that bookmarks work."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    if not (secret := file.read_text("ascii", "ignore").strip()).isalnum():
        file.write_text(secret := secrets.token_hex(16), "ascii")
    return secret


def _listen(port_file: Path, words: Words) -> socket.socket:
    """Listen on the usual port, or on a free one if it is taken, and record both in the file.

    The port should stay the same between runs, because a browser stores its games by origin.
    """
    from piramides.server.errors import StartError
    from piramides.server.network import listen

    usual = _read_port(port_file)
    try:
        listener = listen(_HOST, usual or DEFAULT_PORT)
    except StartError:
        listener = listen(_HOST, 0)
        if usual:
            print(words("serve.port_taken", port=usual))
    port = listener.getsockname()[1]
    write_file(port_file, f"{usual or port}\n{port}\n".encode())
    return listener


def _read_port(port_file: Path, line: int = 0) -> int | None:
    """Read a port from the file, whose first line is the usual port and last the latest used."""
    try:
        port = int(port_file.read_text().split()[line])
    except (OSError, ValueError, IndexError):
        return None
    return port if 0 < port < 2**16 else None


def _port_of_running_server(port_file: Path) -> int | None:
    """Return the port of the server that holds the database, or None if none answers in time.

    It retries because that server may still be starting. With no recorded port it tries the
    default one, since `piramides serve` records none.
    """
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_RUNNING_SERVER
    while time.monotonic() < deadline:
        port = _read_port(port_file, line=-1) or DEFAULT_PORT
        connection = http.client.HTTPConnection(_HOST, port, timeout=2)
        with (
            contextlib.suppress(OSError, http.client.HTTPException),
            contextlib.closing(connection),
        ):
            connection.request("GET", "/healthz")
            if b"piramides" in connection.getresponse().read(200):
                return port
        time.sleep(0.2)
    return None


def _age_in_seconds(path: Path) -> float:
    return time.time() - (path.stat().st_mtime if path.exists() else 0)
