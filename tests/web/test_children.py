"""A children's game, with all text hidden. The Cat starts with the Taxi (k3 y3 g3) and the Bee."""

import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from piramides import Rules
from tests.hosting import HUMAN, OPEN
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

HIDE_TEXT = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { color: transparent !important; text-decoration: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def pictures(tab, place):
    faces = tab.page.locator(f"{place} .avatar").filter(visible=True)
    return faces.evaluate_all("all => all.map(face => face.dataset.picture)")


def test_turn_refusal_goal_and_win_each_show_whose_they_are_without_text(open_tab, serve):
    tab = open_tab(serve(timing={"goal": 3}), PHONE).go("new")
    tab.page.get_by_label("For small children").check()
    tab.page.get_by_label("Player 2", exact=True).select_option("human")
    tab.page.get_by_label("Picture of player 2").get_by_label("Fox").click()
    tab.press("Start")
    tab.wait_to_move()
    tab.page.evaluate(HIDE_TEXT)
    assert tab.game.rules == Rules(claim="standing", goals=2, start="loose")
    screenshots = []

    def look(name, lit, **expected):
        screenshots.append(tab.page.screenshot(path=f"{name}.png"))
        assert pictures(tab, ':is(.seat[aria-current="true"], li.winner)') == [lit]
        places = {"on_turn": ".on-turn", "celebration": ".celebration", "result": ".result header"}
        for place, selector in places.items():
            assert pictures(tab, selector) == expected.get(place, [])

    table = tab.page.locator(".table").bounding_box()
    look("turn of the cat", "cat", on_turn=["cat"])
    tab.cell("r3").click(), tab.cell("r1").click()
    expect(tab.page.locator(".cross")).to_be_visible()
    look("refusal", "cat", on_turn=["cat"])
    tab.play("y3-k3")
    tab.at_turn(1)
    look("turn of the fox", "fox", on_turn=["fox"])
    tab.play("r1-r2"), tab.play("g3-y3")
    tab.page.locator(".celebration .card").wait_for()
    look("goal", "cat", on_turn=["cat"], celebration=["cat"])
    expect(tab.page.locator(".hand")).to_contain_text("Bee")
    tab.advance(3)
    for move in ("b1-b2", "k3-y3", "b1-t", "y2-k3"):
        tab.play(move)
    tab.at_turn(7)
    tab.advance(3)
    tab.page.locator(".result").wait_for()
    look("win", "cat", result=["cat"])
    expect(tab.page.locator('.result use[href="#crown"]')).to_be_visible()
    expect(tab.page.locator(".celebration .card")).to_have_count(0)

    start, refusal = (Image.open(io.BytesIO(data)).convert("RGB") for data in screenshots[:2])
    area = (0, table["y"] + 10, PHONE["width"], table["y"] + table["height"] - 20)
    changed = ImageChops.difference(start.crop(area), refusal.crop(area)).convert("L")
    assert sum(changed.histogram()[40:]) > 500


def test_a_child_joins_with_a_picture_and_no_name_and_the_bot_is_gentle(tab, open_tab, host):
    first = host.room(HUMAN, OPEN, OPEN, simple=True, open_hands=True)
    guest = open_tab(host, PHONE).go(f"room/{first.id}")
    guest.press("Panda", "Join the game")
    tab.enter(first).sees("Player 2")
    tab.press("Seat a bot")
    guest.at_turn(0)
    assert pictures(guest, ".seat") == ["cat", "panda", "easy"]
    assert first.state()["seats"][2]["level"] == "easy"
