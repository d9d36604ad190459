"""Whole games in Chromium, through nginx, while the servers behind it fail and are replaced.

Two people and a bot play. The people move and listen through the page's own connection.
"""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import psycopg
from playwright.sync_api import Browser, sync_playwright

from benchmarks import cluster
from benchmarks.cluster import Node, wait_for
from piramides import bots
from piramides.rooms.events import Moved, read_event
from piramides.rooms.play import table_of
from piramides.rooms.stored import room_from_rows
from piramides.rules import Game

SEATS = [{"kind": "human"}, {"kind": "open"}, {"kind": "bot", "level": "easy"}]
PEOPLE = (0, 1)

FOLLOW = """async ([room, token]) => {
    const { connection } = await import(new URL("web/backend/index.js", location.href));
    window.leave?.();
    window.heard = window.room === room ? window.heard : [];
    window.room = room;
    const state = (state) => heard.push([(window.state = state).version, Date.now() / 1000]);
    window.leave = connection("server").subscribe(room, token, { state });
    window.move = (body) => connection("server").call("make_a_move", body, { room, token })
        .catch((error) => { if (!error.isSilent) throw error; });
}"""


@dataclass
class Delays:
    """The worst, in seconds."""

    to_hear: float = 0
    """From when a change was stored, until both pages had it."""
    to_store: float = 0
    """From when a person moved, until the page knew that the move was stored."""


class Table:
    def __init__(self, browser: Browser, url: str, database: str, held: ExitStack) -> None:
        self.games = 0
        self._http = held.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30))
        self._database = held.enter_context(psycopg.connect(database, autocommit=True))
        self._pages = [held.enter_context(browser.new_context()).new_page() for _ in PEOPLE]
        for page in self._pages:
            page.goto(url)
            page.locator("main a:visible").first.wait_for()
        self.deal()

    def deal(self) -> None:
        made = self._ask("POST", "api/rooms", json={"seats": SEATS, "rules": {"goals": 2}})
        joining = {"name": "Luis", "request_id": made["token"][::-1]}
        joined = self._ask("POST", f"api/rooms/{made['id']}/join", json=joining)
        self._room, self._tokens = made["id"], [made["token"], joined["token"]]
        self._sent: dict[int, str] = {}
        self._measured_to = len(self._rows())
        for seat in PEOPLE:
            self._follow(seat)

    def split_between(self, nodes: list[Node]) -> None:
        """Have a page connect again and again, until each of these servers has one."""

        def is_split() -> bool:
            self._follow(1)
            time.sleep(0.3)
            if random.random() < 0.5:  # Or nginx's turns could lead to one server for ever.
                self._http.get("healthz")
            return all(node.sockets() for node in nodes)

        wait_for(is_split)

    def play_a_round(
        self, delays: Delays, before_the_bot: Callable[[], None] | None = None
    ) -> None:
        """Play up to the bot's move, and wait until both pages are right. Deal again if need be."""
        if self._game().outcome:
            self.check_the_game()
            self.deal()
        while not (game := self._game()).outcome and game.turn in PEOPLE:
            move = self._sent[len(game.history)] = str(
                bots.create("easy", len(game.history)).choose(game.view(game.turn))
            )
            began, body = time.monotonic(), {"version": len(self._rows()), "move": move}
            self._pages[game.turn].evaluate("body => move(body)", body)
            delays.to_store = max(delays.to_store, time.monotonic() - began)
            if game.turn == PEOPLE[-1]:
                break
        if before_the_bot:
            before_the_bot()
        wait_for(lambda: (game := self._game()).outcome or game.turn in PEOPLE)
        self._wait_until_the_pages_are_right(delays)

    def finish(self, delays: Delays) -> None:
        while not self.games or not self._game().outcome:  # At least two games.
            self.play_a_round(delays)
        self.check_the_game()

    def check_the_game(self) -> None:
        """The people's turns hold just what they sent, so no move was lost, doubled or a bot's."""
        game = self._game()
        played = {n: str(m) for n, m in enumerate(game.moves) if game.history[n].seat in PEOPLE}
        assert played == self._sent
        assert sum(isinstance(read_event(body), Moved) for _, body in self._rows()) == len(
            game.moves
        )
        self.games += 1

    def _wait_until_the_pages_are_right(self, delays: Delays) -> None:
        rows = self._rows()
        for page, token in zip(self._pages, self._tokens, strict=True):
            wait_for(lambda: page.evaluate("v => heard.at(-1)?.[0] >= v", len(rows)))  # noqa: B023
            heard = page.evaluate("heard")
            for version, body in rows[self._measured_to :]:
                at = next(at for seen, at in heard if seen >= version)
                delays.to_hear = max(delays.to_hear, at - read_event(body).at)
            headers = {"Authorization": f"Bearer {token}"}
            assert page.evaluate("state") == self._ask(
                "GET", f"api/rooms/{self._room}", headers=headers
            )
        self._measured_to = len(rows)

    def _follow(self, seat: int) -> None:
        self._pages[seat].evaluate(FOLLOW, [self._room, self._tokens[seat]])

    def _ask(self, method: str, path: str, **options: Any) -> Any:
        def attempt() -> Any:
            reply = self._http.request(method, path, **options)
            return reply.status_code < 500 and reply.raise_for_status().json()

        return wait_for(attempt)

    def _rows(self) -> list[tuple[int, str]]:
        query = "SELECT version, body FROM events WHERE room = %s ORDER BY version"
        return self._database.execute(query, [self._room]).fetchall()

    def _game(self) -> Game:
        return table_of(room_from_rows(self._room, self._rows()).play).game


@contextmanager
def servers(database: str, folder: Path) -> Iterator[list[Node]]:
    """Start two at once on an empty database, and keep a third place for a deploy."""
    nodes = [Node(database, folder / "servers.log") for _ in range(3)]
    try:
        for node in nodes[:2]:
            node.start()
        wait_for(lambda: all(node.is_healthy() for node in nodes[:2]))
        yield nodes
    finally:
        for node in nodes:
            node.kill()
            node.cable.close()


def drill(table: Table, nodes: list[Node]) -> dict[str, Delays]:
    results = {name: Delays() for name in ("quiet", "killed", "cut off", "deploy")}

    def play_until(is_over: Callable[[], bool], name: str) -> None:
        table.play_a_round(results[name])
        while not is_over():
            table.play_a_round(results[name])

    for node in nodes[:2]:
        for name, fail, mend in (
            ("killed", node.kill, node.start),
            ("cut off", node.cable.cut, node.cable.mend),
        ):
            table.split_between(nodes[:2])
            table.play_a_round(results[name], before_the_bot=fail)
            table.play_a_round(results[name])
            mend()
            play_until(node.is_healthy, name)
    table.split_between(nodes[:2])
    for new, old in ((nodes[2], nodes[0]), (nodes[0], nodes[1])):
        new.start()
        play_until(new.is_healthy, "deploy")
        table.play_a_round(results["deploy"], before_the_bot=old.stop)
        play_until(old.has_exited, "deploy")
    table.finish(results["quiet"])
    return results


def run(browser: Browser, nginx: str, database: str, folder: Path) -> tuple[int, dict[str, Delays]]:
    """Return how many whole games were played and checked, and the delays under each fault."""
    with ExitStack() as held:
        nodes = held.enter_context(servers(database, folder))
        url = held.enter_context(cluster.nginx(nginx, [node.port for node in nodes], folder))
        table = Table(browser, url, database, held)
        results = drill(table, nodes)
        return table.games, results


def main() -> None:
    with (
        cluster.postgresql(cluster.program("initdb")) as place,
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=cluster.program("chromium"))
        database = f"postgresql://tester@/postgres?host={place}"
        games, results = run(browser, cluster.program("nginx"), database, Path(folder))
        print(Path(folder, "servers.log").read_text("utf-8"))
    print(f"{games} whole games, with no move lost or doubled. The worst delays. Target: 5 s")
    for name, delays in results.items():
        print(f"  {name:8} to store {delays.to_store:.2f} s; to both pages {delays.to_hear:.2f} s")


if __name__ == "__main__":
    main()
