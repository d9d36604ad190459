import json
import re

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN, Device, eventually
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

DAY = 24 * 60 * 60

# A real subscription would ask the browser's maker. Headless Chromium also shows nothing.
FAKE_PUSH_MANAGER = """
    const { endpoint, ...keys } = %s;
    PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) });
    PushManager.prototype.getSubscription = async () => null;
    navigator.setAppBadge = async (count) => (window.badge = count);
    navigator.share = async (shared) => (window.shared = shared);
"""


def test_the_countdown_follows_the_server_and_a_timeout_is_told(open_tab, host):
    host.skip(-9 * DAY)  # As if the device's clock were nine days fast.
    ana, luis = host.pair(turn_seconds=7000)
    tab = open_tab(host, PHONE).enter(ana)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"11[56]:\d\d"))
    host.skip(7001)
    tab.sees("Time ran out. Ana’s bot")
    luis.do("say_a_phrase", phrase="so_close")
    tab.sees("Luis: So close!")
    tab.press("Hide phrases")
    host.skip(5)
    luis.do("say_a_phrase", phrase="oops")
    eventually(lambda: luis.state()["phrases"][-1]["phrase"] == "oops")
    tab.press("Say", "Well played!")
    tab.sees("Ana: Well played!")
    assert [line for line in tab.announced() if "Oops" in line] == []
    luis.resign()
    tab.sees("You win!")
    tab.sees("Luis resigned")


def test_resigning_to_a_rival_is_a_loss_and_a_clock_runs_on_either_host(open_tab, either_host):
    tab = open_tab(either_host).start_room(HUMAN, BOT, turn_seconds=600)
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    tab.press("Menu", "Resign")
    tab.sees("counts as a loss")
    tab.press("Resign")
    tab.sees("You resigned")
    eventually(lambda: tab.stored("results"))
    tab.has_record("Lana", wins=0, losses=1)


def test_a_game_over_days(open_tab, serve, push_service):
    host = serve(push_services=re.escape(push_service.origin))
    tab = open_tab(host, PHONE, permissions=["notifications"])
    tab.page.add_init_script(FAKE_PUSH_MANAGER % json.dumps(push_service.subscription()))
    tab.go("new/phones").press("Add a player")
    tab.page.get_by_label("When do you play?").select_option(label="Over days, 3 days a turn")
    tab.press("Start")
    tab.sees("Each turn has 3 days.")
    watcher = Device(host.http, tab.room_id, None)
    luis, eva = watcher.joined_by("Luis"), watcher.joined_by("Eva")
    tab.play("r3-t")
    tab.press("Tell me")
    tab.sees("You will be told")
    tab.press("Menu", "Remind Luis")
    tab.page.wait_for_function(f"() => window.shared?.url.endsWith('#/room/{luis.id}')")

    # Safari erases all but the cookie.
    tab.expected_errors = ["404"]  # A picture names no icon, so the browser guesses one.
    tab.page.goto(f"{host.url}web/icon.svg")
    erasing = {"origin": host.url.rstrip("/"), "storageTypes": "indexeddb,local_storage"}
    tab.page.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", erasing)
    luis.move("g3-t"), eva.move("b3-t")
    eventually(lambda: push_service.posts)
    assert push_service.posts[0]["message"]["body"] == "Pirámides, with Luis, Eva"

    tab.go().sees("Your turn · 71 hours left")
    expect(tab.page).to_have_title("● Your turn · Pirámides")
    assert tab.page.evaluate("badge") == 1
    tab.resume().sees("2 moves were made while you were away.")
    tab.play("y3-t")
    tab.page.wait_for_function("() => badge === 0")


def test_a_push_is_shown_and_a_page_that_cannot_have_one_says_why(open_tab, host):
    ana, _ = host.pair(turn_seconds=DAY)
    tab = open_tab(host, permissions=["notifications"]).enter(ana)
    with tab.page.context.expect_event("serviceworker") as started:
        tab.page.evaluate("navigator.serviceWorker.register('web/push/worker.js').then(Boolean)")
    shown = started.value.evaluate(
        """async (message) => {
            const calls = [];
            registration.showNotification = async (...values) => calls.push(values);
            await show(message);
            return calls;
        }""",
        {"room": ana.id, "kind": "turn", "title": "Te toca", "body": "<b>Luis"},
    )
    [[title, options]] = shown
    assert (title, options["body"], options["tag"]) == ("Te toca", "<b>Luis", ana.id)

    tab.page.evaluate("delete window.PushManager")
    tab.press("Menu", "Notifications")
    tab.sees("This browser has no notifications")
    tab.sees("The others can still remind you")
