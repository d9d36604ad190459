"""Measure the site in Chromium: its size, a first visit, a resumed game and its memory.

Run `make site` first. Name parts to run only those.
"""

import argparse
import contextlib
import gzip
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import BrowserType, Page, sync_playwright

from benchmarks.cluster import free_port
from benchmarks.slow_link import slow_link
from piramides import bots
from piramides.rooms.play import table_of
from piramides.rooms.stored import room_from_rows

SITE = Path(__file__).parents[1] / "site"
BITS_PER_SECOND, SLOWDOWN = 1_600_000, 4
VISITS = 5
SECONDS_OF_REST = 15
KEPT = "Ready to play with no connection."
IMPORT = "async ([path, name, ...values]) => (await import(path))[name](...values)"
ROOM = {"seats": [{"kind": "human"}] * 2, "open_hands": True, "hints": True}


# In the page, so that no round trip to a suspended browser is counted. Times are since its load.
PLAY = """async (isNew) => {
    const found = async (selector) => {
        for (let one; ; await new Promise((go) => setTimeout(go, 10)))
            if ((one = document.querySelector(selector))) return one;
    };
    const seconds = () => performance.now() / 1000;
    const started = () => found("#starting").then(() => found("body:not(:has(#starting))"));
    const python = isNew ? 0 : started().then(seconds);
    (await found(isNew ? ".hero .play .primary" : ".waiting-games a")).click();
    await found(".board.active");
    const table = seconds();
    for (const cell of document.querySelectorAll(".cell:not([hidden])"))
        if (!document.querySelector(".cell.landing")) cell.click();
    (await found(".cell.landing")).click();
    await found(".board:not(:has(.lifted))");
    const move = seconds();
    return { table, move, python: await python };
}"""


@cache
def gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class StaticHost(SimpleHTTPRequestHandler):
    """Compresses, keeps connections and lets files be cached, as GitHub Pages does."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(gzipped(path))))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(gzipped(path))

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


def browser_processes() -> list[psutil.Process]:
    return [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]


@contextlib.contextmanager
def slowed(times: int) -> Iterator[None]:
    """Let the browser run for only a share of the time. Its own throttling leaves workers out."""
    done = threading.Event()

    def throttle() -> None:
        processes = browser_processes()
        while times > 1 and not done.is_set():
            for signal, seconds in (("suspend", 0.01 * (times - 1)), ("resume", 0.01)):
                for process in processes:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        getattr(process, signal)()
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def play_games(page: Page, web: str, games: int) -> None:
    """Play whole games, with a hint on every tenth turn."""

    def run(path: str, *values: object) -> Any:
        return page.evaluate(IMPORT, [f"{web}/{path}", *values])

    for number in range(games):
        run("room/client.js", "startRoom", ROOM)
        room_id, bot = page.url.rsplit("/", 1)[1], bots.create("easy", number)
        seat = {"room": room_id, "token": run("store/games.js", "keptGame", room_id)["tokens"][0]}
        events = run("backend/browser/events.js", "load", room_id)
        game = table_of(room_from_rows(room_id, events).play).game
        while not game.outcome:
            if (version := len(events) + len(game.history)) % 10 == 0:
                run("backend/index.js", "call", "get_a_hint", None, seat)
            game = game.play(move := bot.choose(game.view(game.turn)))
            body = {"move": str(move), "version": version}
            run("backend/index.js", "call", "make_a_move", body, seat)


def megabytes() -> float:
    pages = [one for one in browser_processes() if "--type=renderer" in " ".join(one.cmdline())]
    return float(max(one.memory_full_info().uss for one in pages)) / 1e6


@contextlib.contextmanager
def new_device(chromium: BrowserType) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as profile:
        path = shutil.which("chromium")
        with chromium.launch_persistent_context(profile, executable_path=path) as browser:
            browser.set_default_timeout(300_000)
            yield browser.pages[0]


@contextlib.contextmanager
def kept_site(chromium: BrowserType, url: str) -> Iterator[Page]:
    with new_device(chromium) as page:
        page.goto(url)
        page.get_by_text(KEPT, exact=True).wait_for()
        yield page


@contextlib.contextmanager
def server() -> Iterator[int]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "piramides", "serve", "--site", str(SITE)]
        command += ["--data-dir", data, "--port", str(port := free_port())]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                assert process.stdout.readline(), "the server did not start"
                yield port
            finally:
                process.terminate()


def play(page: Page, url: str, is_new: bool) -> dict[str, float]:
    """Open Home on a slow processor, play or resume, and move. Return the seconds to each step."""
    with slowed(SLOWDOWN):
        page.goto(url, wait_until="commit")
        return dict(page.evaluate(PLAY, is_new))


def first_visit(chromium: BrowserType, static_port: int, round_trip: float) -> None:
    def seconds(port: int) -> float:
        with slow_link(port, BITS_PER_SECOND, round_trip) as url, new_device(chromium) as page:
            return play(page, url, is_new=True)["move"]

    with server() as port:
        served = median(seconds(port) for _ in range(VISITS))
    static = seconds(static_port)
    print(f"A first visit's first move: {served:.1f} s with --site, and {static:.1f} s on the")
    print(f"  static site. Ratio: {served / static:.3f}. Target: 0.1")


def resuming(chromium: BrowserType, url: str, web: str) -> None:
    with kept_site(chromium, url) as page:
        page.evaluate(IMPORT, [f"{web}/room/client.js", "startRoom", ROOM])
        visits = []
        for _ in range(VISITS):
            page.goto("about:blank")
            visits.append(play(page, url, is_new=False))
            page.locator(".board.active").wait_for()
    table, move, python = (median(one[step] for one in visits) for step in visits[0])
    print(f"Opening Home and resuming: the table in {table:.2f} s, a stored move in {move:.2f} s,")
    print(f"  and Python in {python:.2f} s. Ratio: {table / python:.3f}. Target: 0.2")


def memory(chromium: BrowserType, url: str, web: str) -> None:
    with kept_site(chromium, url) as first:
        first.goto("about:blank")
        page = first.context.new_page()
        first.close()
        page.goto(url)
        page.get_by_text(KEPT, exact=True).wait_for()
        for played in (0, 10, 20):
            play_games(page, web, min(played, 10))
            page.goto(f"{url}#/")
            at_once = megabytes()
            page.wait_for_timeout(1000 * SECONDS_OF_REST)
            print(f"The tab's own memory after {played} games: {at_once:.0f} MB,", end=" ")
            print(f"and {megabytes():.0f} MB after {SECONDS_OF_REST} s at Home")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="first|resume|memory")
    parser.add_argument("--round-trip", type=float, default=0, help="the link's delay, in seconds")
    arguments = parser.parse_args()
    size = sum(len(gzipped(path)) for path in SITE.rglob("*") if path.is_file())
    print(f"The whole site: {size / 1e6:.2f} MB. Target: under 10")
    static = ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=str(SITE)))
    threading.Thread(target=static.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{static.server_port}/"
    web = f"{url}{next(SITE.glob('app-*')).name}/web"
    with sync_playwright() as playwright:
        chromium = playwright.chromium
        parts = {
            "first": partial(first_visit, chromium, static.server_port, arguments.round_trip),
            "resume": partial(resuming, chromium, url, web),
            "memory": partial(memory, chromium, url, web),
        }
        for name in arguments.parts or parts:
            parts[name]()


if __name__ == "__main__":
    main()
