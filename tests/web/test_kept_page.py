"""One page with both backends: `serve --site`, behind an HTTPS proxy and under a sub-path."""

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN, OPEN, eventually
from tests.nginx import nginx_before
from tests.web.tabs import PHONE, QUIET_FLAGS, chromium_path, play_to_the_end
from tests.web.test_offline_edition import (
    play_one,
    publish_an_update,
    shared_game,
    wait_until_kept,
)

pytestmark = pytest.mark.slow

SHORT = {"goals": 1, "start": "loose"}
WITHOUT_THE_SERVER = ["502", "WebSocket", "ERR_"]
BYTES_LOADED = "performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)"
CACHED = """async () => {
    const keysOf = async (name) => (await caches.open(name)).keys();
    const all = await Promise.all((await caches.keys()).map(keysOf));
    return all.flat().map(({ url }) => url);
}"""


@pytest.fixture(scope="module")
def chromium(chromium):
    """A service worker needs the whole browser, not only its context, to trust the proxy."""
    flags = [*QUIET_FLAGS, "--ignore-certificate-errors"]
    with chromium.browser_type.launch(executable_path=chromium_path(), args=flags) as trusting:
        yield trusting


def holding(backend, tab):
    """Have the tab's helpers look for the whole truth in that backend."""
    tab.host = backend
    return tab


def test_a_kept_page_plays_without_its_server_and_with_it_and_through_an_upgrade(
    open_tab, serve, site, tmp_path, after_tabs_close
):
    host, browser = serve(site=site.folder, root_path="/games/x"), site
    url = after_tabs_close.enter_context(nginx_before(host, tmp_path, https=True))
    ana, luis = (open_tab(host, PHONE, url=url) for _ in range(2))
    ana.expected_errors = WITHOUT_THE_SERVER
    # After the upgrade, a page that is not kept reloads for its old files, or does without.
    luis.expected_errors = [*WITHOUT_THE_SERVER, "404", "Refused to apply style"]

    # A first visit is light, and plays on the server.
    ana.go().sees("Keep it, to play with no connection")
    assert 20_000 < ana.page.evaluate(BYTES_LOADED) < 200_000
    play_one(shared_game(ana))
    first_game = ana.room_id
    assert not [address for address in ana.requests if "/runtime-" in address]
    assert ana.page.evaluate(CACHED) == []
    ana.go().press("Keep it, to play with no connection", "Keep on this device")
    wait_until_kept(ana)
    expect(ana.page.locator("h1")).to_have_text("Kept on this device")
    expect(ana.page.get_by_text("It downloads")).to_have_count(0)

    # With no server, its game stays on Home, and new ones are played in the browser.
    host.stop()
    ana.page.context.new_cdp_session(ana.page).send("Network.clearBrowserCache")
    ana.go().page.reload()
    wait_until_kept(ana)
    expect(ana.page.locator(f'a[href$="{first_game}"]')).to_contain_text("On the server")
    expect(ana.page.get_by_text("Offline. Trying again")).to_have_count(0)
    holding(browser, ana).start_room(HUMAN, BOT | {"level": "beginner"}, rules=SHORT)
    losses = 0
    while play_to_the_end({0: ana}).outcome.winner:
        losses += 1
        ana.press("Rematch")
        ana.page.locator(".result").wait_for(state="detached")
    play_one(shared_game(ana))
    browser_game = ana.room_id
    ana.go("print").sees("In Spanish · Letter")
    for route in ("friends", "new/phones"):
        ana.go(route).sees("Games with other devices need it")
    ana.go("keep").press("Remove it")
    ana.sees("The server is not answering")

    # A room with a friend uses the server, and one Home has them all.
    host.start()
    holding(host, ana).start_room(HUMAN | {"name": "Ana"}, OPEN, rules={"goals": 2})
    room = ana.room_id
    luis.page.goto(ana.page.url)
    luis.page.get_by_label("Your name").fill("Luis")
    luis.press("Join the game")
    play_one(ana)
    ana.go()
    for game in (first_game, browser_game, room):
        expect(ana.page.locator(f'.waiting-games a[href$="{game}"]')).to_contain_text("(0)")

    # The old page plays on against an upgraded server, and a reload brings the new one.
    ana.go(f"room/{room}").advance(2)
    host.stop()
    publish_an_update(site)
    host.start()
    eventually(lambda: ana.page.wait_for_timeout(50) or room in host.rooms)
    play_one(luis), play_one(ana)
    assert site.app.name not in ana.page.content()
    is_waiting = (
        "async () => Boolean((await (await navigator.serviceWorker.ready).update()).waiting)"
    )
    eventually(lambda: ana.page.evaluate(is_waiting), 90)
    ana.page.reload()
    ana.page.locator(f'script[defer][src^="{site.app.name}"]').wait_for(
        state="attached", timeout=90_000
    )
    play_to_the_end({0: ana, 1: luis})
    wait_until_kept(ana.go())
    ana.go(f"room/{browser_game}").at_turn(1)
    ana.has_record("Pío", 1, losses)
    kept = {address.removeprefix(url) for address in ana.page.evaluate(CACHED)}
    assert [path for path in kept if not (site.folder / path).exists()] == []

    # One backup opens both kinds of game, even where the page is not kept.
    with ana.go("backup").page.expect_download() as download:
        ana.press("Save everything")
    luis.go("backup").choose_files("Restore from a file", download.value.path())
    luis.sees("games were added")
    luis.go(f"room/{first_game}").at_turn(1)
    luis.page.goto(f"{url}#/room/{browser_game}")
    luis.page.locator('.stage[data-turns="1"]').wait_for(timeout=90_000)
    luis.go().sees("Keep it, to play with no connection")

    ana.go("keep").press("Remove it")
    ana.sees("Keep on this device")
    assert ana.page.evaluate(CACHED) == []
    assert len(ana.stored("games")) == 4 + losses
    shared_game(ana)
    assert ana.room_id in host.rooms
