"""A plain file server for the offline edition, under a sub-path."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.programs import needed

SITE = Path(__file__).parents[1] / "site"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True


class StaticHost:
    """Serves a copy of `site/`, which a test may change."""

    def __init__(self, root):
        needed(SITE.exists(), "needs the offline edition: run `make site`")
        self.folder = shutil.copytree(SITE, Path(root, "www", "games", "piramides"))
        handler = partial(QuietHandler, directory=Path(root, "www"))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/games/piramides/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    @property
    def app(self):
        """The folder of this version's page."""
        return next(self.folder.glob("app-*"))

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
