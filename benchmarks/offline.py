"""Measure the offline edition in Chromium: its size, its start and its memory. Run `make site`."""

import contextlib
import gzip
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

from piramides import bots
from piramides.rooms.play import table_of
from piramides.rooms.stored import room_from_rows

CHECKOUT = Path(__file__).parents[1]
VISITS = 5
STOCK = {
    "index.html": """<script>
        new Worker("w.js", {type: "module"}).onmessage = () => document.title = "ready"</script>""",
    "w.js": 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(0)',
}
IMPORT = "async ([path, name, ...values]) => (await import(path))[name](...values)"
ROOM = {"seats": [{"kind": "human"}] * 2, "open_hands": True, "hints": True}


class Quiet(SimpleHTTPRequestHandler):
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


def seconds_to_reload(page: Page, url: str, wait: Callable[[], object], slowdown: int) -> float:
    page.goto(url)
    wait()
    with slowed(slowdown):
        began = time.perf_counter()
        page.reload()
        wait()
        return time.perf_counter() - began


def compressed(paths: list[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file())


def play_games(page: Page, web: str, games: int) -> None:
    """Play whole games, with a hint on every tenth turn."""

    def run(path: str, *values: object) -> Any:
        return page.evaluate(IMPORT, [f"{web}/{path}", *values])

    for number in range(games):
        run("room/client.js", "startRoom", ROOM)
        room_id, bot = page.url.rsplit("/", 1)[1], bots.create("easy", number)
        seat = {"room": room_id, "token": run("store/games.js", "keptGame", room_id)["tokens"][0]}
        load = partial(run, "backend/browser/events.js", "load", room_id)
        while (room := room_from_rows(room_id, load())).turn is not None:
            if room.version % 10 == 0:
                run("backend/index.js", "call", "get_a_hint", None, seat)
            move = str(bot.choose(table_of(room.play).game.view(room.turn)))
            body = {"move": move, "version": room.version}
            run("backend/index.js", "call", "make_a_move", body, seat)


def megabytes() -> float:
    pages = [one for one in browser_processes() if "--type=renderer" in " ".join(one.cmdline())]
    return float(max(one.memory_full_info().uss for one in pages)) / 1e6


def measure(page: Page, root: Path, url: str) -> None:
    web = f"{url}site/{next(root.glob('site/app-*')).name}/web"
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url.removeprefix(url).split("#")[0]))
    page.goto(f"{url}site/index.html")
    page.locator(".hero").wait_for()
    home = compressed(
        [root / path for path in asked if "runtime-" not in path and ".zip" not in path]
    )
    print(f"Home: {home / 1e3:.0f} kB compressed. Target: under 200")
    print(f"The whole site: {compressed([*root.glob('site/**/*')]) / 1e6:.2f} MB. Target: under 10")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate(IMPORT, [f"{web}/room/client.js", "startRoom", ROOM])
    room_url = page.url
    can_move = page.locator(".board.active").wait_for
    has_started = partial(page.wait_for_function, "() => document.title === 'ready'")
    for slowdown in (1, 4):
        visit = partial(seconds_to_reload, page, slowdown=slowdown)
        pairs = [
            (visit(room_url, can_move), visit(f"{url}stock/", has_started)) for _ in range(VISITS)
        ]
        ours, stock = map(median, zip(*pairs, strict=True))
        print(f"Slowed {slowdown}x: a legal move in {ours:.2f} s; stock Pyodide in {stock:.2f} s")
    page = page.context.new_page()
    page.context.pages[0].close()
    page.goto(room_url)
    page.locator(".board.active").wait_for()
    before = megabytes()
    play_games(page, web, 10)
    print(f"The tab's own memory: {before:.0f} MB, and {megabytes():.0f} MB after ten games")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        shutil.copytree(CHECKOUT / "site", root / "site")
        shutil.copytree(CHECKOUT / "node_modules/pyodide", root / "stock")
        for name, text in STOCK.items():
            (root / "stock" / name).write_text(text)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch_persistent_context(
            root / "profile", executable_path=shutil.which("chromium")
        )
        browser.set_default_timeout(120_000)
        measure(browser.pages[0], root, f"http://127.0.0.1:{server.server_port}/")
        browser.close()


if __name__ == "__main__":
    main()
