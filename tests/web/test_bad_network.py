"""Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog."""

import random
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.hosting import HUMAN, OPEN, eventually, good_move
from tests.web.relay import FAULTS, Relay
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

FAILED_REQUESTS = ["net::ERR", "WebSocket", "409", "426", "503"]
CHILDREN = {"open_hands": True, "simple": True, "rules": {"goals": 2, "claim": "standing"}}
COUNT_DIALOGS = """() => {
    window.mostDialogs = 0;
    new MutationObserver(() => {
        mostDialogs = Math.max(mostDialogs, document.querySelectorAll("dialog").length);
    }).observe(document.body, { childList: true });
}"""


@pytest.fixture
def relay(host):
    with closing(Relay(host.port)) as relay:
        yield relay


@pytest.fixture
def phone(open_tab, host, relay):
    def phone():
        tab = open_tab(host, PHONE, url=relay.url)
        tab.expected_errors = FAILED_REQUESTS
        return tab

    return phone


def agrees(tab, game):
    if tab.notices().get_by_text("Offline").count():
        return False
    if game.outcome:
        tallies = tab.page.locator(".standings li").evaluate_all(
            "all => all.map(e => [e.dataset.key, Number(e.querySelector('.tally').textContent)])"
        )
        return dict(tallies) == {f"seat-{seat}": len(won) for seat, won in enumerate(game.won)}
    cells = tab.page.locator(f'.stage[data-turns="{len(game.history)}"] .cell:not([hidden])')
    spots = cells.evaluate_all("all => all.map(e => e.dataset.spot)")
    return set(spots) == {tower[0] for tower in game.towers}


def let_pass(seconds, *tabs):
    """In steps, so that a page can act on one timer before the next."""
    for _ in range(round(2 * seconds)):
        for tab in tabs:
            tab.advance(0.5)


@pytest.mark.parametrize(
    ("seed", "seats", "options"),
    [(1, [HUMAN, OPEN], {"rules": {"goals": 2}}), (2, [HUMAN, HUMAN, OPEN], CHILDREN)],
    ids=["two phones", "children"],
)
def test_a_whole_game_ends_through_a_bad_network(open_tab, serve, seed, seats, options):
    host, rng = serve(timing={"goal": 0.5}), random.Random(seed)
    first = host.room(*seats, **options)

    def has_reached(turns):
        return len(host.game(first.id).history) == turns

    def all_agree(turns):
        return has_reached(turns) and all(agrees(tab, host.game(first.id)) for tab in tabs)

    def wait_until(condition):
        """Only a page's own deadline ends a swallowed request, so its clock is hurried."""
        eventually(lambda: let_pass(0.5 * bool(relay.swallowed), *tabs) or condition(), 90)

    with closing(Relay(host.port, seed)) as relay:
        devices = (first, first.joined_by("Luis"))
        tabs = [open_tab(host, PHONE, url=relay.url).enter(device) for device in devices]
        for tab in tabs:
            tab.expected_errors = FAILED_REQUESTS
            tab.page.context.set_default_timeout(90_000)
            tab.page.evaluate(COUNT_DIALOGS)
        outages = {2: "swallow_request", 6: "drop_request", 9: "swallow_reply"}
        while not (game := host.game(first.id)).outcome:
            turns, mover = len(game.history), tabs[game.turn == len(seats) - 1]
            relay.fault_rate = 0.4
            wait_until(mover.page.locator(f'[data-turns="{turns}"] .board.active').count)
            relay.outage = outages.pop(turns, None)
            mover.tap_move(good_move(game))
            if relay.outage:
                let_pass(rng.uniform(8, 13), *tabs)
                expect(mover.notices()).to_contain_text("Offline")
                relay.outage, relay.fault_rate = None, 0
                eventually(partial(all_agree, turns + 1), 12)
                relay.fault_rate = 1  # For the handshakes that this brings about.
                for tab in tabs:
                    tab.page.evaluate("dispatchEvent(new Event('online'))")
                mover.page.wait_for_timeout(200)
            wait_until(partial(has_reached, turns + 1))
        relay.fault_rate = 0
        eventually(partial(all_agree, len(game.history)), 12)
        assert not outages
        assert {fault for fault, _ in relay.faults} >= set(FAULTS)
        for tab in tabs:
            expect(tab.page.locator(".result h1")).to_contain_text("win")
            expect(tab.notices()).to_be_hidden()
            assert tab.page.evaluate("mostDialogs") <= 1
            tab.page.goto("about:blank")


def test_a_move_that_hangs_is_noticed_and_sent_again(phone, host, relay):
    tab = phone().enter(host.pair()[0])
    relay.outage = "swallow_request"
    tab.tap_move("r3-t")
    expect(tab.notices()).to_contain_text("slow")
    tab.cell("b1").click()
    for place in (tab.notices(), tab.page.locator(".prompt")):
        expect(place).to_contain_text("Your move is on its way")
    relay.outage = None
    let_pass(4, tab)
    tab.at_turn(1)
    expect(tab.notices()).to_be_hidden()


def test_a_winning_move_whose_reply_is_lost_shows_only_the_win(phone, host):
    ana, luis = host.pair(rules={"goals": 1})
    ana.move("y3-k3"), luis.move("r3-t")
    tab = phone().enter(ana)
    tab.page.route("**/moves?*", lambda route: (route.fetch(), route.abort()), times=1)
    tab.play("g3-y3")
    expect(tab.page.locator(".result h1")).to_contain_text("You win")
    expect(tab.notices()).to_be_hidden()


@pytest.mark.parametrize(
    "path",
    [
        f"**/ui/{name}?*"
        for name in ("make_a_qr_code", "describe_the_network", "get_the_deck", "get_the_words")
    ],
)
def test_one_failed_request_does_not_cost_the_host_the_invitation(phone, host, path):
    tab = phone()
    tab.page.route(path, lambda route: route.abort(), times=1)
    tab.enter(host.room(HUMAN, OPEN))
    expect(tab.page.locator(".qr path")).to_be_attached()
    expect(tab.notices()).to_be_hidden()


def test_one_failed_request_does_not_freeze_a_childrens_table(phone, host):
    tab = phone()
    tab.page.route("**/*seat=*", lambda route: route.abort(), times=1)
    tab.enter(host.room(HUMAN, HUMAN, **CHILDREN)).play("r3-t")


def test_with_the_server_down_home_says_so_and_then_catches_up(phone, host, relay):
    tab = phone().enter(host.pair()[0])
    relay.outage = "drop_request"
    tab.press("Menu", "Home", "Español")
    expect(tab.notices()).to_contain_text("Offline")
    relay.outage = None
    tab.sees("Ana (0) · Luis (0)")
    expect(tab.notices()).to_be_hidden()


def test_a_page_whose_script_fails_to_load_says_so_and_loads_again(phone):
    tab = phone()
    tab.page.route("**/screens/home.js", lambda route: route.abort(), times=1)
    tab.page.goto(tab.url)
    tab.sees("Connecting to Pirámides")
    tab.sees("Play against Lana")


def test_behind_a_proxy_that_blocks_sockets_the_game_goes_on_and_says_why(
    phone, host, relay, caplog
):
    relay.strips_upgrade = True
    ana, luis = host.pair()
    tab = phone().enter(luis)
    eventually(lambda: tab.advance(0.5) or tab.page.get_by_text("blocking live updates").count())
    ana.move("r3-t")
    tab.play("g3-t")
    assert "must pass Upgrade" in caplog.text


def test_an_old_browser_is_told_what_it_needs(phone):
    tab = phone()
    tab.page.add_init_script("delete window.HTMLDialogElement")
    tab.page.goto(tab.url)
    tab.sees("This browser is too old")


def test_with_storage_blocked_a_reload_keeps_the_seat_and_a_warning_shows(phone):
    tab = phone()
    for name in ("localStorage", "indexedDB"):
        tab.page.add_init_script(
            f"Object.defineProperty(window, '{name}', {{get() {{ throw 1; }}}})"
        )
    tab.go().press("Play against Lana")
    tab.sees("This browser saves nothing")
    tab.page.reload()
    tab.play("r3-t")
