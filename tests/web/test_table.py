"""Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog."""

import re

import pytest
from playwright.sync_api import expect

from piramides import STANDARD_DECK, Card
from piramides.formats.schema import CardJson
from tests.hosting import BOT, HUMAN, OPEN, eventually
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

NOTE_ANIMATIONS = """() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (...values) {
        animated.push(this.dataset.piece);
        return animate.apply(this, values);
    };
}"""


def pieces(tab, state):
    shown = tab.page.locator(f".piece.{state}")
    return set(shown.evaluate_all("all => all.map(piece => piece.dataset.piece)"))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_lift_lights_its_landings_and_a_move_leaves_a_lock_and_a_mark(tab, host):
    tab.enter(host.pair()[0]).cell("r1").click()
    assert (pieces(tab, "lifted"), pieces(tab, "landing")) == ({"r3"}, {"y3", "g3", "b3", "k3"})
    expect(tab.cell("r3")).to_have_text("to the table")
    tab.press("Lift 3")
    assert pieces(tab, "lifted") == {"r1", "r2", "r3"}
    tab.cell("g1").click()
    tab.sees("You put a trio on the large green, with the small red at the bottom.")
    assert pieces(tab, "locked") == {"r3"}
    expect(tab.cell("g1")).to_have_accessible_name(re.compile("Locked"))
    expect(tab.page.locator(".ground .landed")).to_be_visible()
    expect(tab.page.locator(".ground .trail")).to_be_visible()


def test_a_refused_move_says_why(tab, host):
    ana, luis = host.pair()
    ana.move("r3-t"), luis.move("b3-t")
    tab.enter(ana).cell("b3").click()
    tab.sees("The large blue was just moved")
    tab.cell("r3").click()
    tab.cell("b1").click()
    tab.sees("The large red is too large for the medium blue")


def test_arrows_and_shortcuts_move_a_pyramid(tab, host):
    tab.enter(host.pair()[0]).cell("r1").focus()
    for key in ("ArrowRight", "3", "Escape", "ArrowRight", "1", "t"):
        tab.page.keyboard.press(key)
    tab.at_turn(1)
    assert str(tab.game.moves[0]) == "g3-t"


def test_a_mouse_drags_a_pyramid_to_any_empty_space(tab, host):
    tab.enter(host.pair()[0])
    x, y = centre(tab.cell("r1"))
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 300, y - 250, steps=5)
    tab.page.mouse.up()
    tab.at_turn(1)
    assert str(tab.game.moves[0]) == "r3-t"


def test_a_finger_drags_a_pyramid_and_never_scrolls_the_page(open_tab, host):
    tab = open_tab(host, PHONE, by="touch", is_mobile=True).enter(host.pair()[0])
    tab.page.evaluate("document.body.style.height = '3000px'")
    (x, y), (goal, _) = centre(tab.cell("r1")), centre(tab.cell("b1"))
    screen = tab.page.context.new_cdp_session(tab.page)
    path = [(x, y), (x, y - 30), (x, y - 60), (goal, y)]
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.at_turn(1)
    assert (str(tab.game.moves[0]), tab.page.evaluate("scrollY")) == ("r3-b3", 0)


def test_a_card_marks_its_pyramids_and_explains_a_figure_that_you_did_not_form(tab, host):
    ana, luis = host.pair()
    ana.move("y3-k3"), luis.move("g3-y3")
    tab.enter(ana).press("Frog")
    assert pieces(tab, "marked") == {"b3", "g3", "g2"}
    tab.sees("Your Taxi stands, but you did not form it")


def test_a_goal_lights_up_with_its_card_before_the_tower_scatters(open_tab, serve):
    host = serve(timing={"goal": 3})
    ana, luis = host.pair()
    ana.move("y3-k3"), luis.move("r3-t")
    tab = open_tab(host).enter(ana)
    tab.play("g3-y3")
    expect(tab.page.locator(".celebration .card")).to_contain_text("Taxi")
    assert (pieces(tab, "marked"), tab.cell("k3").is_visible()) == ({"k3", "y3", "g3"}, False)
    tab.advance(3)
    expect(tab.cell("k3")).to_be_visible()
    expect(tab.page.locator(".seat").first).to_have_accessible_name(
        "Ana, you, 1 card shown: Taxi (black)"
    )
    tab.touch(tab.page.locator(".seat").first)
    expect(tab.page.locator(".races b")).to_have_text(["1/3", "1/4", "1/5"])


def test_a_move_that_forms_two_goals_asks_which(tab, host):
    host.dealer.top = "taxi cab"
    deck = [*STANDARD_DECK, Card.new("cab", "red", ["k3", "y3", "g3"], "Cab", "Cab")]
    ana, luis = host.pair(deck=[CardJson.of(card).model_dump() for card in deck])
    ana.move("y3-k3"), luis.move("r3-t")
    tab.enter(ana).cell("g1").click()
    tab.cell("k1").click()
    tab.sees("Which goal do you show?")
    tab.press("Cab")
    tab.sees("You score a goal: Cab!")


def test_an_exchange_waits_for_confirmation(tab, host):
    tab.enter(host.pair()[0]).press("Exchange", "Bee", "Cancel")
    assert tab.game.history == ()
    tab.play("x:bee")
    eventually(lambda: "You draw: Rocket." in tab.announced())


def test_a_game_survives_a_reload_and_a_restart_and_can_be_taken_back(tab, host):
    tab.go().press("Play against Lana")
    tab.play("r3-t")
    tab.at_turn(2)
    tab.page.reload()
    tab.at_turn(2)
    tab.press("Menu", "Home")
    host.restart()
    tab.page.reload()
    tab.resume().press("Take back")
    tab.at_turn(0)


def test_the_host_stops_a_game_and_then_deletes_it(tab, host):
    ana = host.room(HUMAN | {"name": "Ana"}, BOT, BOT)
    tab.enter(ana).press("Menu", "Stop the game", "Stop the game")
    tab.sees("The host stopped this game.")
    tab.press("Menu", "Delete the game", "Delete the game")
    tab.sees("Play against Lana")
    assert ana.get().status_code == 404


def test_the_language_follows_the_browser_and_switches_mid_game(open_tab, host):
    tab = open_tab(host, locale="es-MX").enter(host.room(HUMAN, BOT))
    tab.sees("Abeja")
    tab.press("Menú", "English")
    tab.sees("Bee")
    tab.press("Menu", "Dark theme", "Mute", "Close")
    tab.page.reload()
    tab.press("Menu")
    tab.sees("Sound on")
    expect(tab.page.locator('html[data-theme="dark"][lang="en"]')).to_be_attached()


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_pyramids_glide_unless_motion_is_reduced(open_tab, host, motion, glides):
    tab = open_tab(host, reduced_motion=motion).enter(host.pair()[0])
    tab.page.evaluate(NOTE_ANIMATIONS)
    tab.play("r3-t")
    tab.at_turn(1)
    assert ("r3" in tab.page.evaluate("animated")) == glides


def test_names_stay_text(tab, host):
    name = "<img src=x onerror=alert(1)>"
    ana = host.room(HUMAN, OPEN)
    ana.joined_by(name)
    tab.enter(ana).sees("<img src=x")
    tab.press(name)
    tab.sees(name)
    assert tab.page.locator("img").count() == 0
    tab.go().sees("<img src=x")
    assert tab.page.locator("img").count() == 0


@pytest.mark.parametrize("ending", ["second finger", "cancelled", "back home", "escape"])
def test_an_interrupted_drag_puts_the_pyramid_back(open_tab, host, ending):
    tab = open_tab(host, PHONE, by="touch", is_mobile=True).enter(host.pair()[0])
    screen, (x, y) = tab.page.context.new_cdp_session(tab.page), centre(tab.cell("r1"))

    def touch(kind, *points):
        fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    touch("Start", (x, y)), touch("Move", (x + 40, y)), touch("Move", (x + 80, y))
    lifted = tab.page.locator(".piece.lifted")
    eventually(lambda: centre(lifted)[0] > x + 60)
    if ending == "second finger":
        touch("Start", (x + 80, y), (x + 200, y - 100))
    elif ending == "back home":
        touch("Move", (x, y))
    elif ending == "escape":
        tab.page.keyboard.press("Escape")
    touch("Cancel" if ending == "cancelled" else "End")
    expect(tab.page.locator(".piece.lifted")).to_have_count(0)
    assert tab.game.history == ()


def test_a_whole_tower_to_the_table_and_a_trio_from_two_are_refused_aloud(tab, host):
    ana, luis = host.pair()
    ana.move("r3-t"), luis.move("b3-t")
    tab.enter(ana).cell("r3").click()
    tab.page.keyboard.press("t")
    tab.sees("The large red is already on the table")
    tab.cell("r1").click()
    tab.press("Lift 3")
    tab.sees("one pyramid or three, never two")


def test_the_tables_keys_work_from_the_switch_between_one_and_three(tab, host):
    tab.enter(host.pair()[0]).cell("r1").click()
    tab.control("Lift 3").focus()
    for key in "31t":
        tab.page.keyboard.press(key)
    tab.at_turn(1)
    assert str(tab.game.moves[0]) == "r3-t"


def test_forced_colours_keep_the_seat_on_turn_the_switch_and_the_frames(open_tab, host):
    tab = open_tab(host, forced_colors="active").enter(host.pair()[0])
    tab.cell("r1").click()
    for marked in ('.seat[aria-current="true"]', '.count [aria-pressed="true"]'):
        expect(tab.page.locator(marked)).to_have_css("outline-style", "solid")
    expect(tab.page.locator(".card.green, .card.yellow").first).to_have_css(
        "border-top-color", "rgb(248, 198, 48)"
    )


def test_a_quick_player_can_land_where_they_landed_last(tab, host):
    ana, luis = host.pair()
    tab.page.clock.set_fixed_time(0)
    tab.enter(ana).play("r3-g3")
    luis.move("b3-r3")
    tab.play("y3-b3")
