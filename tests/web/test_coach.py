import pytest
from playwright.sync_api import expect

from piramides.bots.kernel import loading
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow


def test_the_expert_is_offered_and_a_hint_points_a_move_out(open_tab, serve):
    loading.load()
    tab = open_tab(serve(timing={"thinking": 0.05}), PHONE).go("new")
    tab.page.get_by_label("Player 2", exact=True).select_option("expert")
    tab.press("Start", "Hint")
    expect(tab.page.locator(".suggestion")).to_be_visible()
    tab.sees("Put ")
    tab.play("r3-t")
    tab.at_turn(2)
    expect(tab.page.locator(".suggestion")).to_have_count(0)


def test_a_review_leads_to_the_turn_that_mattered(tab, host):
    loading.load()
    ana, luis = host.pair(rules={"goals": 1})
    tab.enter(luis)
    expect(tab.control("Hint")).to_have_count(0)
    ana.move("y3-k3"), luis.move("r3-t"), ana.move("g3-y3")
    tab.press("Review")
    expect(tab.page.locator(".graph .chances")).to_have_count(2)
    tab.page.get_by_role("button", name="See it").last.click()
    tab.at_turn(1)
    tab.sees("Ana may be one move from the Taxi.")
