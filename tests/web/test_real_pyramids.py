"""Whole games of cards only, to each ending."""

import re

import pytest
from playwright.sync_api import expect

from piramides import STANDARD_DECK
from tests.hosting import HUMAN
from tests.processes import KillableServer
from tests.web.tabs import LANDSCAPE, PHONE

pytestmark = pytest.mark.slow

ENDINGS = {
    "three cards of one colour": lambda frame, shown: not shown or frame == shown[0],
    "four different colours": lambda frame, shown: frame not in shown,
    "5 cards": lambda frame, shown: shown.count(frame) < 2 and len({*shown, frame}) < 4,
}


@pytest.fixture
def killable():
    with KillableServer() as server:
        yield server


def look(tab, seat):
    if not tab.page.locator(".own-hand").count():
        tab.touch(tab.page.locator(f'[data-key="look-{seat}"]'))
    tab.page.locator(".own-hand").wait_for()
    keys = tab.page.locator(".own-hand .card").evaluate_all("all => all.map(c => c.dataset.key)")
    return [STANDARD_DECK.card(key) for key in keys]


def in_hand(tab, card):
    return tab.page.locator(f'.own-hand [data-key="{card.id}"]')


def show(tab, card):
    in_hand(tab, card).hover()
    tab.page.mouse.down()
    tab.advance(1)
    tab.page.mouse.up()
    expect(tab.page.locator(".latest .card")).to_contain_text(card.name())


def play_for(tab, seat, ending, after_a_card):
    """Show the cards that suit the ending, and exchange when none does."""
    shown = []
    while not tab.page.locator(".is-won").count():
        hand = look(tab, seat)
        if card := next((one for one in hand if ENDINGS[ending](one.frame, shown)), None):
            show(tab, card)
            shown.append(card.frame)
            after_a_card(card, len(shown))
        else:
            tab.touch(in_hand(tab, hand[0]))
            tab.press("Exchange it")
            in_hand(tab, hand[0]).wait_for(state="detached")
    tab.sees(ending)


def test_one_phone_with_no_network_plays_to_each_ending(open_tab, site):
    tab = open_tab(site, PHONE, by="touch").go()
    expect(tab.page.locator("main")).to_contain_text("Ready to play with no", timeout=90_000)
    site.stop()
    tab.press("Play with friends", "Play with real pyramids")
    tab.page.get_by_text("other colours").click()
    tab.page.locator('[data-key="black"]').select_option("white")
    tab.press("Deal the cards")
    tab.sees("Make five nests")
    mistake = look(tab, 0)[0]
    show(tab, mistake)
    tab.press(*[f"Withdraw Player 1’s {mistake.name()}"] * 2)
    tab.sees("withdraws the")
    assert mistake in look(tab, 0)
    tab.page.reload()

    def after_a_card(*_):
        assert tab.page.locator(".card").count() == 1

    for ending in ENDINGS:
        tab.sees("Make five nests")
        play_for(tab, 1, ending, after_a_card)
        tab.press("Rematch")
    assert tab.page.evaluate("document.documentElement.style.getPropertyValue('--face-black')")
    assert tab.go("real").page.locator('[data-key="black"]').input_value() == "white"


def test_a_shared_phone_hides_a_hand_that_is_left_alone(open_tab, host):
    tab = open_tab(host, PHONE)
    tab.go("real").press("Deal the cards")
    look(tab, 0)
    tab.advance(21)
    expect(tab.page.locator(".card")).to_have_count(0)


def test_a_hand_that_arrives_late_waits_for_its_owner_to_ask_again(open_tab, host):
    tab = open_tab(host, PHONE)
    tab.go("real").press("Deal the cards")
    tab.sees("choose who starts")
    held = []
    tab.page.route("**/*seat=*", lambda route: held.append(route))
    for seat in (0, 1):
        tab.touch(tab.page.locator(f'[data-key="look-{seat}"]'))
    tab.advance(2.2)
    tab.page.unroute_all()
    tab.sees("Tap My cards again")
    assert not tab.page.locator(".card").count()
    assert len(look(tab, 1)) == 3
    assert tab.page.locator(".own-hand h1").inner_text() == "Player 2"


@pytest.mark.parametrize("ending", ENDINGS)
def test_three_phones_and_a_spectator_survive_a_reload_and_a_server_kill(
    open_tab, killable, ending
):
    ana, luis, eva, wall = (open_tab(killable, size) for size in (PHONE, LANDSCAPE) * 2)
    for tab in (ana, luis, eva, wall):
        tab.expected_errors = ["ERR_", "WebSocket"]
    ana.go("real").page.locator('[data-key="count"]').select_option("3")
    ana.page.get_by_label("own phone").check()
    ana.press("Deal the cards")
    for guest, name in ((luis, "Luis"), (eva, "Eva")):
        guest.go(f"room/{ana.room_id}").page.get_by_label("Your name").fill(name)
        guest.press("Join the game")
    wall.go(f"watch/{ana.room_id}")
    hand = look(eva, 2)

    def after_a_card(card, count):
        for other in (ana, eva, wall):
            expect(other.page.locator(".latest .card")).to_contain_text(card.name())
        if count == 1:
            luis.page.reload()
            assert look(eva, 2) == hand
        elif count == 2:
            killable.kill_and_start()

    play_for(luis, 1, ending, after_a_card)
    wall.sees("Luis wins")
    assert not wall.page.get_by_text("My cards").count()


def shared_phone(open_tab, host):
    return open_tab(host, PHONE).enter(
        host.room(HUMAN | {"name": "Ana"}, HUMAN | {"name": "Luis"}, cards_only=True)
    )


def test_a_withdrawal_names_its_card_and_is_not_offered_under_another_move(open_tab, host):
    tab = shared_phone(open_tab, host)
    for seat in (0, 1):
        show(tab, look(tab, seat)[0])
    tab.press("Withdraw Luis’s Boat", "Withdraw Luis’s Boat")
    tab.sees("Luis withdraws the Boat")
    expect(tab.page.locator(".latest").get_by_role("button")).to_have_count(0)
    tab.touch(tab.page.locator('[data-key="seat-0"]'))
    expect(tab.page.locator("dialog .card")).to_contain_text(["Taxi"])
    tab.press("Withdraw Ana’s Taxi")
    tab.sees("The Taxi returns to Ana’s hand")


def test_back_hides_a_hand_and_a_stopped_game_shows_every_card(open_tab, host):
    tab = shared_phone(open_tab, host)
    look(tab, 0)
    tab.page.go_back()
    tab.page.locator(".scoreboard").wait_for()
    show(tab, look(tab, 1)[0])
    tab.press("Menu", "Stop the game", "Stop the game")
    tab.sees("stopped this game")
    expect(tab.page.locator(".players .held .thumbnail")).to_have_count(6)
    expect(tab.page.locator('[data-key="seat-1"]')).to_have_accessible_name(re.compile("1 card"))
    tab.page.go_back()
    tab.press("More")
    expect(tab.page.locator(".games li")).to_contain_text("Real pyramids")


def test_a_move_made_while_another_is_on_its_way_is_sent_after_it(open_tab, host):
    tab, held = shared_phone(open_tab, host), []
    taxi, bee, _ = look(tab, 0)
    tab.page.route("**/moves?*", lambda route: held.append(route), times=1)
    for card, action in ((taxi, "Exchange it"), (bee, "Show it")):
        tab.touch(in_hand(tab, card))
        tab.press(action)
    held[0].continue_()
    tab.sees("Ana shows the Bee")
    assert [move.action for _, move in host.game(tab.room_id).view().history] == ["x", "show"]
