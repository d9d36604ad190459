"""Players are told what happens to them, and nothing takes the place of whose turn it is.

Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog.
"""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN, OPEN
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

ANA = HUMAN | {"name": "Ana"}


def take_back(device):
    device.do("ask_take_back", version=device.state()["version"]).raise_for_status()


def test_a_request_names_whose_moves_go_and_who_is_awaited_and_moves_nothing(open_tab, host):
    ana = host.room(ANA, OPEN, OPEN)
    luis, eva = ana.joined_by("Luis"), ana.joined_by("Eva")
    ana.move("r3-t"), luis.move("g3-t"), eva.move("b3-t")
    tab = open_tab(host, PHONE).enter(luis)
    table = tab.page.locator(".table").bounding_box()
    take_back(ana)
    tab.sees("Ana asks to take back the last 3 moves (Ana, you and Eva).")
    expect(tab.page).to_have_title(re.compile("Take back"))
    assert tab.page.locator(".table").bounding_box() == table
    tab.press("Allow")
    tab.sees("Waiting for Eva")
    ana.move("y3-t")
    tab.sees("Ana’s request to take back has lapsed")
    expect(tab.page.locator(".prompt")).to_have_text("Your turn")
    expect(tab.notices()).to_be_hidden()


def test_a_greyed_out_button_and_a_tap_out_of_turn_say_why(tab, host):
    ana, _ = host.pair()
    ana.move("x:bee")
    tab.enter(ana).control("Take back").click(force=True)
    tab.sees("the next card has been seen")
    tab.cell("r1").click()
    tab.sees("Wait: it is Luis’s turn.")


def test_on_a_shared_device_a_take_back_asks_first_and_the_curtain_stays_named(tab, host):
    both = host.room(ANA, HUMAN)
    both.move("r3-t")
    tab.enter(both).press("Take back")
    tab.sees("This undoes Ana’s last move.")
    tab.press("Take back")
    tab.sees("Ana’s last move was taken back.")
    expect(tab.page.locator(".prompt")).to_have_text("Pass the device to Ana")
    tab.press("I am Ana", "Hide")
    expect(tab.page.locator(".hand button")).to_have_count(0)


def test_someone_who_comes_back_hears_what_a_bot_played_for_them(open_tab, serve):
    host = serve(timing={"presence": 0, "page_presence": 0, "stand_in": 0})
    ana, luis = host.pair()
    tab = open_tab(host).enter(ana).go()
    other = open_tab(host).enter(luis)
    other.press("Let a bot stand in")
    other.at_turn(1)
    tab.resume()
    tab.sees("While you were away, a bot played 1 turn for you.")
    expect(tab.page.locator(".last-move")).to_contain_text("Ana’s bot")
    other.sees("Ana is back.")


def test_an_open_history_gains_the_next_move_and_a_hint_survives_a_lift(open_tab, serve):
    host = serve(timing={"thinking": 0.01})
    ana, luis = host.pair(hints=True)
    ana.move("r3-t")
    tab = open_tab(host, PHONE).enter(ana)
    tab.page.locator(".last-move").click()
    luis.move("b3-t")
    expect(tab.page.locator(".history li")).to_have_count(2)
    tab.press("Close", "Hint")
    tab.wait_for_a_hint()
    hint = tab.notices().inner_text()
    tab.cell("g1").click()
    expect(tab.notices()).to_have_text(hint)


def test_the_host_reissues_a_dead_seat_to_someone_who_was_told_they_are_watching(open_tab, host):
    ana, _ = host.pair()
    laptop, phone = open_tab(host).enter(ana), open_tab(host, PHONE).go(f"room/{ana.id}")
    phone.sees("ask the host for a new link")
    laptop.press("Luis", "Make a new link", "Make a new link")
    phone.page.goto(laptop.page.get_by_label("Link", exact=True).input_value())
    phone.sees("Luis’s seat")
    phone.press("Play on this device")
    phone.sees("House")
    laptop.sees("A new device took Luis’s seat")


def test_a_guest_whose_seat_is_freed_is_told_in_either_language(open_tab, host):
    ana = host.room(ANA, OPEN, BOT, OPEN)
    guest, laptop = open_tab(host).enter(ana.joined_by("Luis")), open_tab(host).enter(ana)
    laptop.press("Free Lana’s seat", "Free Luis’s seat", "Free Luis’s seat")
    guest.sees("The host took you out of this game.")
    guest.press("Español")
    guest.sees("te ha quitado el sitio")
    assert [seat["kind"] for seat in ana.state()["seats"]] == ["human", "open", "open", "open"]


def test_a_new_name_is_announced_and_nobody_is_taken_for_you(open_tab, host):
    ana, luis = (open_tab(host).enter(device) for device in host.pair())
    luis.press("Menu", "Players and seats", "Change name")
    luis.page.get_by_label("Name", exact=True).fill("You")
    luis.press("Save")
    ana.sees("Luis is now called You 1.")


def test_a_rematchs_link_finds_the_seat_and_the_list_names_the_winner(tab, host):
    ana, luis = host.pair(rules={"goals": 1})
    ana.move("y3-k3"), luis.move("r3-t"), ana.move("g3-y3")
    tab.enter(luis).go("more").sees("Ana won")
    tab.go()
    rematch = replace(ana, id=ana.do("make_a_rematch").json()["rematch"])
    tab.page.reload()
    tab.sees("Rematch on offer")
    tab.go("more").sees("Ana won · Rematch on offer")
    assert rematch.state()["status"] == "waiting"
    tab.go(f"room/{rematch.id}").press("Play again")
    tab.sees("House")


def test_an_offered_rematch_is_declined_and_a_bot_takes_the_seat(open_tab, host):
    devices = host.pair()
    devices[0].do("stop_the_game")
    ana, luis = (open_tab(host, PHONE).enter(device) for device in devices)
    ana.press("Rematch")
    ana.sees("has not answered")
    luis.notices().get_by_role("button", name="No").click()
    ana.sees("Luis will not play the rematch.")
    expect(luis.notices()).to_be_hidden()
    ana.press("Seat a bot", "3. Lana")
    ana.at_turn(0)


def test_the_host_gives_a_seat_to_a_bot_and_its_player_is_told(open_tab, host):
    ana, luis = (open_tab(host, PHONE).enter(device) for device in host.pair())
    ana.press("Luis", "Give the seat to a bot", "Give the seat to a bot")
    luis.sees("The host took you out of this game.")
    ana.play("r3-t")
    expect(ana.page.locator(".last-move")).to_contain_text("Luis’s bot")


def test_deleted_games_do_not_push_a_live_one_off_home(tab, host):
    live = host.pair()[0]
    tab.enter(live).run(
        """async (load) => {
            const { keepToken } = await load("store/games.js");
            for (let n = 0; n < 25; n++) await keepToken(`gone${n}`, "server", "token");
        }"""
    )
    tab.go().press("Ana (0) · Luis (0)")
    assert tab.room_id == live.id


def test_a_deleted_games_seat_link_says_that_it_is_gone(tab, host):
    ana, _ = host.pair()
    secret = ana.offer(0)
    tab.enter(ana).go()
    ana.do("delete_the_room")
    tab.expected_errors = ["404"]
    tab.go(f"seat/{ana.id}/{secret}").sees("This game does not exist")


def test_the_form_keeps_what_was_typed_and_chosen_and_enter_starts_nothing(tab):
    page = tab.go("new").page
    page.get_by_label("Short game").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Hints are allowed").check()
    expect(page.get_by_label("Short game")).to_be_checked()
    for _ in range(2):
        tab.control("Add a player").press("Enter")
    page.get_by_label("Name of player 1").fill("Ana")
    page.keyboard.press("Enter")
    tab.control("Remove player 4").press("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    tab.press("Español")
    expect(page.locator("details").first).to_have_attribute("open", "")
    expect(page.locator(".seat-row")).to_have_count(3)
    tab.press("Empezar")
    tab.at_turn(0)
    tab.go("new")
    expect(page.locator(".seat-row")).to_have_count(3)
    expect(page.locator(".seat-row input")).to_have_value("Ana")
    expect(page.get_by_label("Partida corta")).to_be_checked()


def test_the_screen_stays_awake_only_during_a_game(tab, host):
    tab.page.add_init_script(
        """window.locks = 0;
        const request = async () => (locks++, { release: () => locks-- });
        Object.defineProperty(navigator, "wakeLock", { value: { request } });"""
    )
    tab.enter(host.pair()[0]).page.wait_for_function("() => locks === 1")
    tab.go().page.wait_for_function("() => locks === 0")


def test_a_damaged_game_is_listed_says_so_and_can_be_deleted(open_tab, host):
    tab = open_tab(host).go("new")
    tab.expected_errors = ["410", "ERR_CONNECTION"]
    tab.press("Start")
    tab.page.wait_for_url("**/room/*")
    tab.go()
    with host.store.database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE events SET body = replace(body, 'order', 'x')")
    host.restart()
    tab.page.reload()
    tab.resume().sees("saved moves are damaged")
    tab.go()
    with host.store.database.engine.begin() as connection:
        connection.exec_driver_sql("DELETE FROM summaries")  # As after a restore.
    tab.go("more").page.locator("li", has_text="A damaged game").get_by_role("link").click()
    tab.sees("saved moves are damaged")
    tab.press("Delete the game")
    tab.page.get_by_role("dialog").get_by_role("button", name="Delete the game").click()
    tab.page.wait_for_url("**/#/")
    with host.store.database.engine.begin() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM events").scalar() == 0
