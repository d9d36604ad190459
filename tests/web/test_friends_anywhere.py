"""Inviting someone far away, through a stand-in for `cloudflared`."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.hosting import HUMAN, OPEN, eventually
from tests.web.tabs import PHONE, QUIET_FLAGS, Tab, chromium_path, play_to_the_end

pytestmark = pytest.mark.slow

NOTE_SHARES = "navigator.share = async (what) => { window.shared = what; }"


@pytest.fixture
def owner(cloudflared, serve, open_tab, monkeypatch):
    monkeypatch.setattr("piramides.server.network.lan_addresses", list)
    tab = open_tab(serve(on_switch=lambda _: None, owner_secret="hush"), PHONE)
    tab.expected_errors = ["status of 409"]  # It has no Wi-Fi to open.
    tab.page.add_init_script(NOTE_SHARES)
    tab.page.goto(f"{tab.url}#owner=hush")
    tab.page.locator(".hero").wait_for()
    return tab


@pytest.fixture
def far(chromium, cloudflared, owner):
    """A second browser, in which every name leads to the stand-in."""
    rules = f"--host-resolver-rules=MAP * 127.0.0.1:{cloudflared.port}"
    flags = [*QUIET_FLAGS, "--no-proxy-server", rules]
    browser = chromium.browser_type.launch(executable_path=chromium_path(), args=flags)
    page = browser.new_page(
        viewport=PHONE, ignore_https_errors=True, reduced_motion="reduce", locale="en"
    )
    yield Tab(page, owner.host)
    browser.close()


def sent_link(owner):
    owner.sees("This link works anywhere")
    owner.press("Send the link")
    return owner.page.evaluate("shared.url")


def test_a_game_with_a_friend_far_away_outlives_its_first_link(owner, far, cloudflared):
    owner.start_room(HUMAN, OPEN, rules={"goals": 1}).press("Invite from anywhere")
    owner.sees("Cloudflare carries the traffic")
    assert not (cloudflared.folder / "run.json").exists()
    owner.press("Make the link")
    link = sent_link(owner)
    assert link == f"https://{cloudflared.run['host']}/#/room/{owner.room_id}"
    far.page.goto(link)
    far.page.get_by_label("Your name").fill("Luis")
    far.press("Join")
    owner.play("r3-t")
    far.play("g3-t")

    os.kill(cloudflared.run["pid"], signal.SIGKILL)
    eventually(lambda: owner.advance(5) or owner.page.get_by_text("has stopped working").count())
    owner.press("Make new links", "Make the link", "Make a new link", "Make a new link")
    far.page.goto(sent_link(owner))
    assert cloudflared.run["host"] in far.page.url
    far.touch(far.page.locator("main .primary"))
    far.at_turn(2)
    assert play_to_the_end({0: owner, 1: far}).outcome

    owner.go("decks").press("standard deck", "Share")
    deck_link = owner.page.locator("dialog input").input_value()
    assert deck_link.startswith(f"https://{cloudflared.run['host']}/#/deck-link/")

    owner.go().sees("Friends anywhere can connect at")
    owner.press("Close the link")
    expect(owner.page.get_by_text("Friends anywhere")).to_have_count(0)
    assert not cloudflared.is_running


def test_without_the_program_the_page_gives_the_command(owner, monkeypatch):
    monkeypatch.setenv("PATH", "")
    owner.start_room(HUMAN, OPEN).press("Invite from anywhere")
    assert "cloudflared" in owner.page.get_by_label("Command").input_value()
