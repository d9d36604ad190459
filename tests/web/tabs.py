"""A browser tab, used as a person would use it."""

import math
import re

from playwright.sync_api import expect

from piramides import Exchange, Move, Place
from piramides.rooms.stored import room_from_rows
from tests.hosting import eventually, good_move
from tests.programs import program
from tests.static_hosting import StaticHost

PHONE = {"width": 360, "height": 640}
LANDSCAPE = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

LOADING = re.compile("Loading|Cargando")

LOAD = "path => import(new URL(path, document.querySelector('script[defer]').src))"

CENTRE_IN_VIEW = """(element) => {
    element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = element.getBoundingClientRect();
    return width ? [x + width / 2, y + height / 2] : null;
}"""
CURTAIN_SECONDS = 0.7
"""How long a curtain ignores taps."""

expect.set_options(timeout=15_000)


def chromium_path():
    return program("chromium", "chromium-browser", "google-chrome", package="Chromium")


class Tab:
    ROOM_EVENTS = "async (load, id) => (await load('backend/browser/events.js')).load(id)"

    def __init__(self, page, host, url=None, by="mouse"):
        self.page, self.host, self.url, self.by = page, host, url or host.url, by
        self.errors, self.requests = [], []
        self.expected_errors = []
        self._last_spot = (0, 0)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))

    @property
    def room_id(self):
        self.page.wait_for_url("**/#/room/*")
        return self.page.url.rsplit("/", 1)[1]

    @property
    def game(self):
        """The whole truth, from the server or from this browser's own database."""
        if isinstance(self.host, StaticHost):
            events = self.run(self.ROOM_EVENTS, self.room_id)
            return room_from_rows(self.room_id, events).play.game
        return self.host.game(self.room_id)

    def run(self, function, *arguments):
        """Call a JavaScript function with a loader of the page's modules, then the arguments."""
        return self.page.evaluate(f"values => ({function})({LOAD}, ...values)", arguments)

    def advance(self, seconds):
        """Move the page's clock on, which runs its timers."""
        self.run("async (load, ms) => (await load('core/clock.js')).advance(ms)", 1000 * seconds)

    def stored(self, table):
        """The records of one table of the browser's store."""
        read = """async (load, name) => {
            const { transact, resultOf } = await load("store/database.js");
            return transact([name], "readonly", (tables) => resultOf(tables[name].getAll()));
        }"""
        return self.run(read, table)

    def choose_files(self, button, *files):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(files)

    def expects(self, error):
        """The browser logs each failed request, even one that a test brings about."""
        outage = ["net::ERR_", "WebSocket"] if getattr(self.host, "has_stopped", False) else []
        return any(part in error for part in [*self.expected_errors, *outage])

    def go(self, route=""):
        self.page.goto(f"{self.url}#/{route}")
        self.page.locator("h1", has_not_text=LOADING).wait_for()
        return self

    def enter(self, device):
        """Open a room that was made through the API."""
        self.go()
        keep = "async (load, ...seat) => (await load('store/games.js')).keepToken(...seat)"
        self.run(keep, device.id, "server", device.token)
        self.page.goto(f"{self.url}#/room/{device.id}")
        self.page.locator(".stage, .columns, .scoreboard, .result").wait_for()
        return self

    def start_room(self, *seats, **options):
        """Start a game as the page would, on either host."""
        start = "async (load, body) => (await load('room/client.js')).startRoom(body)"
        self.go().run(start, {"seats": seats, **options})
        self.page.locator(".stage, .columns").first.wait_for()
        return self

    def resume(self):
        """From Home, open the first game that waits."""
        self.touch(self.page.locator(".waiting-games a").first)
        return self

    def control(self, name):
        dialogs = self.page.locator("dialog[open]")
        scope = dialogs.last if dialogs.count() else self.page
        button, link = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        return button.or_(link).first

    def press(self, *names):
        for name in names:
            self.touch(self.control(name))

    def touch(self, target):
        if self.by != "keyboard":
            self._wait_out_a_double_tap(target)
        if self.by == "touch":
            target.tap()
        elif self.by == "mouse":
            target.click()
        else:
            self.tab_to(target)
            self.page.keyboard.press("Enter")

    def _wait_out_a_double_tap(self, target):
        """The page ignores a quick second tap on the same spot, so let that time pass."""
        # An element that has just been drawn again has no place, so the new one is measured.
        spot = eventually(lambda: target.evaluate(CENTRE_IN_VIEW))
        if math.dist(spot, self._last_spot) < 20:
            self.advance(0.55)
        self._last_spot = spot

    def tab_to(self, target):
        element = target.element_handle()
        way = """e => e === document.activeElement ? null
            : e.compareDocumentPosition(document.activeElement) & 4 ? 'Shift+Tab' : 'Tab'"""
        for _ in range(40):
            if (key := element.evaluate(way)) is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError("the keyboard cannot reach it")

    def cell(self, spot):
        return self.page.locator(f'.cell[data-spot="{spot}"]')

    def sees(self, text):
        shown = self.page.locator("main, dialog, #notices").get_by_text(text).filter(visible=True)
        expect(shown.first).to_be_visible()

    def at_turn(self, turns):
        expect(self.page.locator(".stage")).to_have_attribute("data-turns", str(turns))

    def has_record(self, rival, wins, losses):
        record = self.go("rivals").page.locator(".ladder li", has_text=rival).locator(".record")
        expect(record).to_have_text(f"Won: {wins}. Lost: {losses}.")

    def announced(self):
        return self.page.locator("#announcer p").all_text_contents()

    def notices(self):
        return self.page.locator("#notices")

    def wait_for_a_hint(self):
        expect(self.notices()).to_contain_text(re.compile("Put |Exchange |Pass"), timeout=120_000)

    def wait_to_move(self, game=None):
        turns = len((game or self.game).history)
        self.page.locator(f'.stage[data-turns="{turns}"] .board.active').wait_for()

    def play(self, text):
        turns = len(self.game.history)
        self.tap_move(text)
        eventually(lambda: self.page.wait_for_timeout(10) or len(self.game.history) > turns)
        assert str(self.game.moves[turns]).startswith(text)

    def tap_move(self, text, game=None):
        """Outside a room, say which game is on screen."""
        game, move = game or self.game, Move.parse(text)
        self.wait_to_move(game)
        if isinstance(move, Place):
            self.touch(self.cell(game.table.tower_of(move.piece)[0]))
            if len(game.table.lifted_with(move.piece)) == 3:
                self.touch(self.page.locator(".count button").last)
            self.touch(self.cell(game.table.tower_of(move.onto)[0] if move.onto else move.piece))
        elif isinstance(move, Exchange):
            self.touch(self.page.locator('.actions [data-key="exchange"]'))
            self.touch(self.page.locator(f'dialog .card[data-key="{move.card}"]'))
            self.touch(self.page.locator("dialog .primary"))
        else:
            self.touch(self.page.locator(".actions .primary"))


def play_to_the_end(tabs_by_seat, before_each=lambda tab: None):
    first = next(iter(tabs_by_seat.values()))

    def next_decision():
        game = first.game
        return (game.outcome or game.turn in tabs_by_seat) and game

    while not (game := eventually(next_decision)).outcome:
        before_each(tabs_by_seat[game.turn])
        tabs_by_seat[game.turn].play(good_move(game))
    for tab in tabs_by_seat.values():
        expect(tab.page.locator(".result")).to_be_visible()
    return game
