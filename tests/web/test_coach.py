import pytest
from playwright.sync_api import expect

from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow


def test_the_expert_is_offered_and_a_hint_points_a_move_out(open_tab, serve):
    tab = open_tab(serve(timing={"thinking": 0.05}), PHONE).go("new")
    tab.page.get_by_label("Player 2", exact=True).select_option("expert")
    tab.press("Start", "Hint")
    expect(tab.page.locator(".suggestion")).to_be_visible()
    tab.sees("Put ")
    tab.play("r3-t")
    tab.at_turn(2)
    expect(tab.page.locator(".suggestion")).to_have_count(0)


def test_a_review_leads_to_the_turn_that_mattered(tab, host):
    ana, luis = host.pair(rules={"goals": 1})
    tab.enter(luis)
    expect(tab.control("Hint")).to_have_count(0)
    ana.move("y3-k3"), luis.move("r3-t"), ana.move("g3-y3")
    tab.press("Review")
    expect(tab.page.locator(".graph .chances")).to_have_count(2)
    tab.press("Slip, turn 2")
    tab.at_turn(1)
    tab.sees("Turn 2: your chance fell")
    tab.sees("It blocks the Taxi, which Ana may hold")
    tab.sees("Before turn 2 · Your cards")
    expect(tab.page.locator("#notices .figure-card")).to_be_visible()
