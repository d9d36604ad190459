"""A page that is left open, or a server that is restored, does not go on saying what is false."""

import re
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from piramides import puzzles
from piramides.server.storage.backups import back_up, restore
from tests.hosting import HUMAN, OPEN, eventually
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

NO_SOCKETS = "window.WebSocket = function () { throw new DOMException('', 'SecurityError'); }"
OUTAGE = ["ERR_", "status of 4", "WebSocket"]


def restored(host, file):
    host.stop()
    restore(host.settings.database, file, Path(), force=True)
    host.start()


def keep_time_moving_until(tab, shown):
    eventually(lambda: tab.advance(2) or shown.count())


def test_where_sockets_throw_a_page_polls_and_follows_a_restore_to_an_older_table(tab, host):
    tab.expected_errors = OUTAGE
    tab.page.add_init_script(NO_SOCKETS)
    ana, _ = host.pair()
    back_up(host.settings.database, file := Path("backup.sqlite"))
    tab.enter(ana).play("r3-t")
    tab.at_turn(1)
    restored(host, file)
    tab.at_turn(0)
    tab.play("g3-t")


def test_the_pages_policy_names_its_sockets_for_safari_15(host):
    policy = host.http.get("").headers["Content-Security-Policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{host.port} wss://" in policy
    assert (
        "evil"
        not in host.http.get("", headers={"Host": "a; evil"}).headers["Content-Security-Policy"]
    )


def test_a_page_finds_its_game_again_when_an_emptied_server_is_restored(tab, host):
    tab.expected_errors = OUTAGE
    tab.enter(host.pair()[0])
    back_up(host.settings.database, file := Path("backup.sqlite"))
    host.stop()
    for path in Path().glob("rooms.sqlite*"):
        path.unlink()
    host.start()
    tab.sees("This game does not exist")
    restored(host, file)
    keep_time_moving_until(tab, tab.page.locator(".board.active"))


@pytest.mark.parametrize("stays_open", [True, False])
def test_a_seat_that_moved_after_the_backup_is_the_old_devices_again(tab, host, stays_open):
    tab.expected_errors = OUTAGE
    ana, _ = host.pair()
    tab.enter(ana)
    back_up(host.settings.database, file := Path("backup.sqlite"))
    ana.spectator().do("claim_a_seat", secret=ana.offer(0)).raise_for_status()
    tab.sees("Your seat is now on another device")
    if not stays_open:
        tab.go().page.wait_for_load_state("networkidle")
        expect(tab.page.locator(".waiting-games li")).to_have_count(0)
    restored(host, file)
    if not stays_open:
        tab.page.reload()
        tab.resume()
    keep_time_moving_until(tab, tab.page.locator(".board.active"))


def test_the_others_choose_a_new_host_who_lets_the_old_one_back_in(open_tab, serve):
    host = serve(timing={"stand_in": 0.2, "presence": 0.2})
    ana = host.room(HUMAN | {"name": "Ana"}, OPEN, OPEN)
    luis, eva = (open_tab(host, PHONE).enter(ana.joined_by(name)) for name in ("Luis", "Eva"))
    luis.sees("they have been away a while")
    luis.press("Menu", "Become the host", "Become the host")
    eva.sees("Luis offers to take over")
    eva.press("Agree")
    luis.sees("You are the host now")
    luis.press("Menu", "Players and seats", "Make a new link", "Make a new link")
    new_phone = open_tab(host, PHONE)
    new_phone.page.goto(luis.page.locator("dialog input").input_value())
    new_phone.press("Play on this device")
    new_phone.sees("Taxi")
    eva.sees("so Luis is the host now")
    eva.sees("A new device took Ana’s seat")


def test_a_deleted_rematch_is_no_longer_on_offer(tab, host):
    ana, luis = host.pair()
    tab.enter(luis)
    ana.do("stop_the_game")
    rematch = replace(ana, id=ana.do("make_a_rematch").json()["rematch"])
    tab.sees("Ana has offered a rematch")
    rematch.do("delete_the_room")
    expect(tab.notices()).not_to_contain_text("rematch")


def test_a_forms_error_does_not_move_its_button_from_under_the_finger(open_tab, host):
    tab = open_tab(host, PHONE).go(f"room/{host.room(HUMAN, OPEN).id}")
    tab.press("Join the game")
    tab.sees("Type a name")
    tab.page.locator("input").press_sequentially("Luis")
    tab.advance(1)
    tab.control("Join the game").click(delay=100)
    tab.page.locator(".stage").wait_for()


def test_a_waiting_child_is_not_offered_a_picture_that_has_just_been_taken(tab, host):
    ana = host.room(HUMAN | {"picture": "cat"}, OPEN, OPEN, simple=True)
    tab.go(f"room/{ana.id}").page.locator("input").fill("Eva")
    expect(tab.control("Fox")).to_be_visible()
    ana.join(picture="fox")
    expect(tab.page.locator('.avatar-picker [data-picture="fox"]')).to_have_count(0)
    expect(tab.page.locator("input")).to_have_value("Eva")


def test_the_puzzle_list_follows_the_date_and_keeps_its_place(open_tab, host):
    tab = open_tab(host, PHONE).go("puzzles")
    tab.page.clock.set_system_time(f"{date.today() + timedelta(days=1)}T12:00")
    expect(tab.control("Today’s puzzle")).to_have_attribute(
        "href", f"#/puzzle/{date.today() + timedelta(days=1)}"
    )
    last = tab.page.locator(".puzzle-grid a").last
    for go_back in (tab.page.go_back, lambda: tab.press("Puzzles")):
        tab.touch(last)
        tab.page.locator(".stage").wait_for()
        go_back()
        expect(last).to_be_in_viewport()


def test_a_puzzle_has_one_address_its_own_rules_and_remembers_a_hint(tab):
    tab.go("puzzle/20261229").sees("December 29")
    assert tab.page.url.endswith("#/puzzle/2026-12-29")
    tab.press("Menu", "Rules")
    tab.sees("You play alone")
    expect(tab.page.locator("dialog")).not_to_contain_text(re.compile("You win|Shuffle"))
    tab.press("Close", "Hint")
    tab.page.locator(".suggestion").wait_for()
    tab.go("puzzles").page.reload()
    tab.go("puzzle/2026-12-29")
    puzzle = puzzles.find("2026-12-29")
    for done, move in enumerate(puzzle.solution):
        tab.tap_move(str(move), puzzle.game(puzzle.solution[:done]))
        tab.at_turn(done + 1)
        tab.advance(3)
    expect(tab.page.locator(".solved .earned")).to_have_count(2)


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_tap(tab, host):
    tab.page.add_init_script("""window.locks = [];
        navigator.wakeLock.request = async () => {
            locks.push(window.event?.type === "click");
            if (!locks.at(-1)) throw new DOMException("", "NotAllowedError");
            return { release() {} };
        };""")
    tab.enter(host.pair()[0]).press("Menu", "Close")
    assert tab.page.evaluate("locks") == [False, True]


def test_a_badge_covers_no_letter_of_a_long_name(tab):
    tab.go("decks").press("Empty deck", "Add a card")
    tab.page.locator("dialog input").fill("Wm " * 20)
    expect(tab.page.locator(".workbench .card")).to_contain_text("Wm")
    gaps = tab.page.locator(".card").evaluate_all("""(cards) => cards.map((card) => {
        const range = new Range();
        range.selectNodeContents(card.querySelector(".card-name"));
        const badge = card.querySelector(".card-badge").getBoundingClientRect();
        return range.getBoundingClientRect().left - badge.right;
    })""")
    assert min(gaps) >= 0


@pytest.mark.parametrize(
    ("route", "button", "media_type"),
    [
        ("more", "Open a saved game", "application/json"),
        ("backup", "Restore from a file", "application/json"),
        ("decks", "Choose a file", "text/comma-separated-values"),
    ],
)
def test_a_file_chooser_lists_media_types_for_android(tab, route, button, media_type):
    with tab.go(route).page.expect_file_chooser() as chooser:
        tab.press(button)
    assert media_type in chooser.value.element.get_attribute("accept").split(",")


def test_one_page_holds_a_game_on_the_server_and_one_in_the_worker(open_tab, host, site):
    """The site's calls are passed on to the server. Its sockets are not, so that game is polled."""
    index = site.folder / "index.html"
    index.write_text(index.read_text("utf-8").replace('="browser"', '="server browser"'), "utf-8")
    tab = open_tab(site, service_workers="block")
    tab.expected_errors = ["WebSocket"]

    def pass_on(route):
        request = route.request
        headers = {name: text for name, text in request.headers.items() if name == "authorization"}
        path = request.url.removeprefix(site.url)
        reply = host.http.request(request.method, path, content=request.post_data, headers=headers)
        route.fulfill(
            status=reply.status_code, body=reply.content, content_type=reply.headers["Content-Type"]
        )

    tab.page.route(re.compile(f"{site.url}(api|ui|seats)/"), pass_on)
    ana, _ = host.pair()
    tab.go().run("async (load) => (await load('backend/index.js')).prefer('browser')")
    tab.start_room(HUMAN | {"name": "Eva"}, HUMAN, open_hands=True).play("r3-t")
    tab.enter(ana).tap_move("g3-t", host.game(ana.id))
    tab.at_turn(1)
    assert [*host.rooms] == [ana.id]
    expect(tab.go("more").page.locator(".games li")).to_contain_text(["Eva", "Ana"])
