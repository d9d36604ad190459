"""A seeded monkey taps, double-taps and reloads through games on a shared device."""

import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as NeverShown

from piramides import Exchange
from tests.hosting import HUMAN, eventually, good_move
from tests.web.tabs import CURTAIN_SECONDS

pytestmark = pytest.mark.slow

STEPS = 90
GAPS_MS = (60, 250, 400, 550)
# The list of all cards, and the rules' pictures, give nothing away.
MARKUP = """() => [...document.querySelectorAll("main, #announcer, dialog:not(.wide)")]
    .map((part) => part.innerHTML).join()"""
# A tap is separate and later if it comes well after the one that brought the curtain down.
NOTE_TAPS = """let [lastTap, cause, curtain, clock] = [-1e9, -1e9, null, null];
addEventListener("load", async () => (clock = await import("/web/core/clock.js")));
new MutationObserver(() => {
    const now = document.querySelector("button.curtain");
    if (now && now !== curtain) [cause, curtain] = [lastTap, now];
}).observe(document, { childList: true, subtree: true });
addEventListener("click", ({ target }) => {
    lastTap = clock?.now() ?? Date.now();
    if (target.closest(".curtain") && lastTap - cause > 650) window.wasLiftedApart = true;
}, true)"""


class Monkey:
    def __init__(self, tab, seed):
        self.tab, self.page, self.rng = tab, tab.page, random.Random(seed)
        self.tray = self.page.locator(".tray").bounding_box()
        self.allowed = None
        """The room and turn whose curtain was tapped on purpose."""

    @property
    def moment(self):
        return self.tab.room_id, self.tab.game.history

    def hesitate(self):
        """The shortest gap really passes, so that the page can answer the first tap."""
        self.page.wait_for_timeout(min(GAPS_MS))
        self.tab.advance((self.rng.choice(GAPS_MS) - min(GAPS_MS)) / 1000)

    def tap(self, x, y):
        self.page.touchscreen.tap(x, y)
        if self.page.evaluate(
            "() => { const was = window.wasLiftedApart; wasLiftedApart = false; return was; }"
        ):
            self.allowed = self.moment

    def second_tap(self):
        """Where the next curtain will be, whatever the first tap was on."""
        self.hesitate()
        box = self.tray
        self.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap_anywhere(self):
        size = self.page.viewport_size
        x, y = self.rng.uniform(0, size["width"]), self.rng.uniform(0, size["height"])
        self.tap(x, y)
        if self.rng.random() < 0.5 and "#/room/" in self.page.url:
            self.hesitate()
            self.tap(x, y)

    def let_the_tap_finish(self):
        """A stray tap may have opened a dialog, or changed the language."""
        self.page.wait_for_timeout(100)
        busy, dialog = (self.page.locator(one) for one in ('[aria-busy="true"]', "dialog[open]"))
        eventually(lambda: dialog.count() or not busy.count())
        if self.page.locator("html").get_attribute("lang") != "en":
            self.tab.run("async (load) => (await load('core/language.js')).switchLanguage('en')")

    def reload(self):
        self.page.reload()
        self.allowed = None

    def lift_the_curtain(self):
        self.tab.advance(CURTAIN_SECONDS)  # Or this would be the second half of a double tap.
        if self.page.locator("button.curtain").count():
            self.allowed = self.moment
            self.page.locator("button.curtain").tap()
            self.page.evaluate("wasLiftedApart = false")
        self.tab.wait_to_move()

    def play_on(self):
        room, game = self.tab.room_id, eventually(self.game_on_screen)
        if game.outcome:
            with suppress(NeverShown):  # A stray tap's rematch may arrive first.
                self.tab.press("Rematch")
                self.second_tap()
            eventually(lambda: self.page.wait_for_timeout(20) or self.tab.room_id != room)
            return
        self.lift_the_curtain()
        self.check()
        self.page.keyboard.press("Escape")
        if self.rng.random() < 0.25:
            self.tab.press("Hint")
            self.tab.wait_for_a_hint()
        exchanges = self.rng.random() < 0.15
        self.tab.tap_move(
            str(Exchange(game.hands[game.turn][0].id)) if exchanges else good_move(game)
        )
        self.second_tap()
        eventually(lambda: self.tab.game.history != game.history)

    def game_on_screen(self):
        """None until the page has caught up. A stray tap may have led to a rematch."""
        game = self.tab.game
        screen = ".result" if game.outcome else f'.stage[data-turns="{len(game.history)}"]'
        return self.page.locator(screen).count() and game

    def check(self):
        game = eventually(self.game_on_screen)
        if game.outcome:
            return
        markup = self.page.evaluate(MARKUP)
        pictured = {
            seat
            for seat, hand in enumerate(game.hands)
            for card in hand
            if f"picture-{card}" in markup
        }
        named = [
            card for hand in game.hands for card in hand if re.search(rf"\b{card.name()}\b", markup)
        ]
        if self.allowed == self.moment:
            assert pictured <= {game.turn}  # A hint may name what a rival is suspected to hold.
        else:
            assert (pictured, named) == (set(), [])


@pytest.mark.parametrize(("seed", "height"), [(1, 640), (2, 512)])
def test_no_hand_shows_unless_a_separate_later_tap_lifted_its_curtain(
    open_tab, serve, seed, height
):
    host = serve(timing={"thinking": 0.01})
    tab = open_tab(host, {"width": 360, "height": height}, by="touch", is_mobile=True)
    tab.page.add_init_script(NOTE_TAPS)
    tab.enter(host.room(HUMAN, HUMAN, HUMAN, hints=True, rules={"goals": 1}))
    monkey, rooms = Monkey(tab, seed), set()
    for _ in range(STEPS):
        url = tab.page.url
        actions = [monkey.play_on, monkey.tap_anywhere, monkey.reload]
        monkey.rng.choices(actions, weights=[5, 4, 1])[0]()
        monkey.let_the_tap_finish()
        if "#/room/" not in tab.page.url:
            tab.page.goto(url)
            monkey.allowed = None
        monkey.check()
        if tab.page.locator("dialog").count():
            tab.page.keyboard.press("Escape")
        rooms.add(tab.room_id)
    assert len(rooms) > 1
