"""Take screenshots of the main screens, at three sizes, in both themes and both languages.

`--readme` writes only the README's picture. The games are seeded, and played by `normal`.
"""

import argparse
import io
import itertools
import random
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from piramides import Game, Place, bots
from piramides.rooms.timing import Timing
from piramides.server import network
from piramides.server.app import create_app
from piramides.server.running import Server
from piramides.server.settings import Settings

SIZES = {"phone": (360, 640), "tablet": (768, 1024), "desktop": (1440, 900)}
BIG_SCREENS = ((1920, 1080), (1024, 768))
NAMES = ("", "Olivia", "Ben", "Íñigo", "María José")
Theme = Literal["light", "dark"]
KEEP_A_SEAT = """async ([room, token]) =>
    (await import("./web/store/games.js")).keepToken(room, "server", token)"""


class Table:
    """A room of people, for whom a bot moves through the API. Seat 0 is the one on screen."""

    def __init__(self, url: str, players: int, **options: object) -> None:
        self._http = httpx.Client(base_url=url, trust_env=False)
        seats = [{"kind": "human"}, *[{"kind": "open"}] * (players - 1)]
        made = self._http.post("api/rooms", json={"seats": seats, "hints": True, **options}).json()
        self.id, self.tokens = made["id"], [made["token"]]
        for name in NAMES[1:players]:
            self.tokens.append(self._post("join", {"name": name})["token"])

    def play_until(self, game: Callable[[str], Game], is_done: Callable[[Game], object]) -> "Table":
        bot = bots.create("normal", 1)
        while not is_done(now := game(self.id)) and not now.outcome:
            self.move(now, str(bot.choose(now.view(now.turn))))
        return self

    def move(self, game: Game, move: str) -> None:
        version = self._http.get(f"api/rooms/{self.id}").json()["version"]
        self._post("moves", {"version": version, "move": move}, self.tokens[game.turn])

    def _post(self, path: str, body: object, token: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self._http.post(f"api/rooms/{self.id}/{path}", json=body, headers=headers)
        return reply.raise_for_status().json()


@contextmanager
def server(seed: int) -> Iterator[tuple[str, Callable[[str], Game]]]:
    """Yield a server's address, and the way to see the whole of one of its games."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(f"sqlite:///{folder}/rooms", timing=Timing(), rng=random.Random(seed))
        running = Server(app := create_app(settings), network.listen("127.0.0.1", 0))
        (thread := threading.Thread(target=running.run)).start()
        try:
            yield running.url, lambda room: app.state.rooms.registry.loaded[room].room.play.game
        finally:
            running.stop()
            thread.join()


def one_tower(table: Table, game: Callable[[str], Game]) -> Table:
    """Stack all fifteen loose pyramids, in an order that is on no card."""
    pieces = [f"{colour}{size}" for size in "321" for colour in "rbkgy"]
    for lower, upper in itertools.pairwise(pieces):
        now = game(table.id)
        moves = (move for move in now.legal_moves() if isinstance(move, Place))
        table.move(now, str(next(one for one in moves if (one.piece, one.onto) == (upper, lower))))
    return table


def tables(url: str, game: Callable[[str], Game]) -> dict[str, Table]:
    def is_match_point(now: Game) -> bool:
        return now.turn == 0 and any(len(won) > 2 for won in now.view().won[1:])

    def is_crowded(now: Game) -> bool:
        return now.turn == 0 and len(now.history) > 24 and len(now.towers) > 8

    found = {}
    for players in (2, 5):
        found[f"crowded-{players}"] = Table(url, players).play_until(game, is_crowded)
        found[f"tower-{players}"] = one_tower(Table(url, players, rules={"start": "loose"}), game)
        found[f"match-point-{players}"] = Table(url, players).play_until(game, is_match_point)
        found[f"result-{players}"] = Table(url, players).play_until(game, lambda _: False)
    return found


def new_page(browser: Browser, url: str, size: str, theme: Theme, language: str) -> Page:
    width, height = SIZES[size]
    page = browser.new_page(
        viewport={"width": width, "height": height},
        color_scheme=theme,
        locale=language,
        reduced_motion="reduce",
        device_scale_factor=2 if size == "phone" else 1,
    )
    page.goto(url)
    page.locator(".hero").wait_for()
    return page


def enter(page: Page, url: str, table: Table) -> Page:
    page.evaluate(KEEP_A_SEAT, [table.id, table.tokens[0]])
    page.goto(f"{url}#/room/{table.id}")
    page.locator(".piece, .result").first.wait_for(state="attached")
    page.wait_for_timeout(300)
    return page


def write_all(browser: Browser, url: str, found: dict[str, Table], folder: Path) -> None:
    themes: tuple[Theme, ...] = ("light", "dark")
    for size, theme, language in itertools.product(SIZES, themes, ("en", "es")):
        page = new_page(browser, url, size, theme, language)
        page.screenshot(path=folder / f"home-{size}-{theme}-{language}.png")
        for name, table in found.items():
            enter(page, url, table).screenshot(
                path=folder / f"{name}-{size}-{theme}-{language}.png"
            )
        page.close()


def write_big_screens(browser: Browser, url: str, folder: Path) -> None:
    """A gathering while people join, in a round, and at its podium."""
    http = httpx.Client(base_url=url, trust_env=False)
    for people in (2, 5, 30):
        made = http.post("api/gatherings", json={"table_size": 5 if people == 5 else 2}).json()
        path, own = f"api/gatherings/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
        names = itertools.islice(itertools.cycle(NAMES[1:]), people)
        tokens = [http.post(f"{path}/join", json={"name": one}).json()["token"] for one in names]
        for stage in ("joining", "round", "podium"):
            if stage == "round":
                http.post(f"{path}/rounds", json={}, headers=own)
            elif stage == "podium":
                for member in ({"Authorization": f"Bearer {token}"} for token in tokens):
                    room = http.get(path, headers=member).json()["room"]
                    http.post(f"api/rooms/{room}/resign", json={}, headers=member)
                http.post(f"ui/finish_the_gathering?room={made['id']}", headers=own)
            for width, height in BIG_SCREENS:
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(f"{url}#/screen/{made['id']}")
                page.locator(".qr path, .piece, .table-card, .step").first.wait_for(
                    state="attached"
                )
                page.screenshot(path=folder / f"screen-{stage}-{people}-{width}.png")
                page.close()


def write_the_readmes(browser: Browser, url: str, found: dict[str, Table]) -> None:
    page = new_page(browser, url, "phone", "dark", "en")
    shots = [page.screenshot()]
    enter(page, url, found["match-point-2"])
    for control, shown in ((".hand .card", "nobody gets"), ('[data-key="lens"]', "moves")):
        page.locator(control).first.click()
        page.locator(".status, .reading").get_by_text(shown).first.wait_for()
        shots.append(page.screenshot())
    shots.append(enter(page, url, found["result-2"]).screenshot())
    (width, height), gap = SIZES["phone"], 12
    sheet = Image.new("RGB", (len(shots) * (width + gap) - gap, height), "white")
    for number, shot in enumerate(shots):
        small = Image.open(io.BytesIO(shot)).resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(small, (number * (width + gap), 0))
    sheet.save(Path(__file__).parents[1] / "docs" / "screenshot.png", optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("screenshots"))
    parser.add_argument("--readme", action="store_true")
    options = parser.parse_args()
    with server(seed=3) as (url, game), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if options.readme:
            write_the_readmes(browser, url, tables(url, game))
        else:
            options.folder.mkdir(exist_ok=True)
            write_all(browser, url, tables(url, game), options.folder)
            write_big_screens(browser, url, options.folder)


if __name__ == "__main__":
    main()
