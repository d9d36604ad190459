import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN, OPEN, eventually
from tests.nginx import nginx_before
from tests.web.tabs import PHONE, Tab, play_to_the_end

pytestmark = pytest.mark.slow


@pytest.fixture
def behind_nginx(serve, tmp_path):
    with nginx_before(host := serve(root_path="/games/x"), tmp_path) as url:
        yield host, url


def three_friends_play(open_tab, host, url=None):
    ana, luis, eva = (open_tab(host, PHONE, url=url) for _ in range(3))
    ana.go().press("Play with friends", "Play with phones", "Add a player")
    ana.page.get_by_text("House rules").click()
    ana.page.get_by_label("Cards that win").select_option("2")
    ana.press("Start")
    invite = ana.page.get_by_label("Link", exact=True).input_value()
    assert invite == ana.page.url
    luis.page.goto(invite)
    eva.go().press("Play with friends", "Join with a code")
    eva.page.get_by_label("six digits").fill(ana.page.locator(".code").inner_text())
    eva.page.keyboard.press("Enter")
    for tab, name in ((luis, "Luis"), (eva, "Eva")):
        tab.page.get_by_label("Your name").fill(name)
        tab.press("Join the game")
        ana.sees(name)
    expect(ana.page).to_have_title(re.compile("Your turn"))
    expect(luis.page).to_have_title(re.compile("The game has started"))
    play_to_the_end({0: ana, 1: luis, 2: eva})
    luis.press("Rematch")
    for tab in (ana, eva):
        tab.sees("Luis has offered a rematch.")
        tab.press("Play again")
    for seat, tab in enumerate((ana, luis, eva)):
        tab.at_turn(0)
        tab.sees(tab.game.hands[seat][0].name())
    assert ana.page.url == luis.page.url == eva.page.url != invite


def test_three_devices_finish_a_game_from_an_invite_and_go_on_to_a_rematch(open_tab, host):
    three_friends_play(open_tab, host)


def test_they_do_so_through_nginx_under_a_sub_path(behind_nginx, open_tab):
    three_friends_play(open_tab, *behind_nginx)
    assert "/games/x/api/rooms" in Path("access.log").read_text()


def test_a_page_says_when_it_is_offline_and_is_right_within_3_s_of_returning(tab, host):
    ana, luis = host.pair()
    tab.expected_errors = ["WebSocket", "ERR_INTERNET_DISCONNECTED"]
    tab.enter(luis).page.context.set_offline(True)
    tab.sees("Offline")
    ana.move("r3-t")
    tab.page.context.set_offline(False)
    expect(tab.page.locator(".last-move")).to_contain_text("Ana puts the large red", timeout=3000)
    expect(tab.notices()).to_be_hidden()


def test_pages_carry_on_through_restarts_even_in_a_bots_turn(open_tab, serve):
    host = serve(timing={"bot_turn": 2})
    first = host.room(HUMAN, BOT, OPEN)
    ana, luis = (open_tab(host).enter(device) for device in (first, first.joined_by("Luis")))
    ana.expected_errors = luis.expected_errors = ["WebSocket", "net::ERR"]
    ana.page.evaluate("window.neverReloaded = true")
    host.restart()
    eventually(lambda: first.id in host.rooms)
    expect(ana.notices()).to_be_hidden()
    ana.play("r3-t")
    host.stop()
    assert len(ana.game.history) == 1
    ana.sees("Offline")
    host.start()
    ana.at_turn(2), luis.at_turn(2)
    assert ana.page.evaluate("neverReloaded")


def test_the_invite_is_copied_where_there_is_no_clipboard_api(open_tab, host):
    tab = open_tab(host)
    tab.page.add_init_script(
        "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"
    )
    tab.enter(host.room(HUMAN, OPEN)).press("Copy")
    tab.sees("Copied")
    invite = tab.page.url
    tab.go("new").page.get_by_label("Name of player 1").evaluate(
        "e => e.removeAttribute('maxlength')"
    )
    tab.page.get_by_label("Name of player 1").press("ControlOrMeta+V")
    expect(tab.page.get_by_label("Name of player 1")).to_have_value(invite)


def test_a_link_moves_a_seat_to_another_device(open_tab, host):
    laptop, phone = open_tab(host).enter(host.pair()[0]), open_tab(host, PHONE)
    laptop.press("Menu", "Move my seat")
    link = laptop.page.get_by_label("Link", exact=True).input_value()
    phone.page.goto(link)
    phone.press("Play on this device")
    phone.play("r3-t")
    laptop.sees("now on another device")
    assert not [url for url in phone.requests if link.split("/")[-2] in url]


def test_a_take_back_is_asked_for_and_allowed(open_tab, host):
    ana, luis = (open_tab(host).enter(device) for device in host.pair())
    ana.play("r3-t")
    ana.at_turn(1)
    ana.press("Take back")
    luis.press("Allow")
    ana.at_turn(0)


def test_a_bot_stands_in_for_someone_who_is_away(open_tab, serve):
    host = serve(timing={"presence": 0, "stand_in": 0})
    ana, luis = host.pair()
    tab = open_tab(host).enter(luis)
    tab.press("Let a bot stand in")
    tab.at_turn(1)
    open_tab(host).enter(ana)
    expect(tab.page.locator(".seat").first).to_have_accessible_name(
        re.compile("^Ana, 0 cards shown")
    )


def test_a_join_whose_reply_is_lost_still_gets_its_seat(tab, host):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    tab.expected_errors = ["ERR_FAILED"]
    tab.page.route("**/join?*", lose_the_reply, times=1)
    tab.go(f"room/{host.room(HUMAN, OPEN).id}").page.get_by_label("Your name").fill("Luis")
    tab.press("Join the game")
    tab.sees("House")


def test_two_tabs_of_one_invite_share_one_seat(tab, host):
    ana = host.room(HUMAN, OPEN, OPEN)
    twin = Tab(tab.page.context.new_page(), host).go(f"room/{ana.id}")
    tab.go(f"room/{ana.id}").page.get_by_label("Your name").fill("Luis")
    tab.press("Join the game")
    twin.sees("this device")
    assert [seat["kind"] for seat in ana.state()["seats"]] == ["human", "human", "open"]


def test_a_replay_tells_of_a_rematch(tab, host):
    ana, luis = host.pair()
    ana.do("stop_the_game")
    tab.enter(luis).press("Review")
    tab.page.locator(".replay").wait_for()
    ana.do("make_a_rematch")
    tab.press("Play again")
    tab.sees("Ana’s turn")


def test_giving_up_a_seat_just_as_the_game_starts_keeps_the_way_back(tab, host):
    ana = host.room(HUMAN, OPEN, OPEN)
    tab.page.route(
        "**/ui/leave_the_room?*", lambda route: (ana.joined_by("Eva"), route.continue_())
    )
    tab.enter(ana.joined_by("Luis")).press("Give up my seat", "Give up my seat")
    tab.resume().sees("House")
    tab.press("Take my seat back")
    eventually(lambda: not ana.state()["seats"][1]["stand_in"])
