"""The limit of rounds on the page."""

import pytest
from playwright.sync_api import expect

from tests.hosting import HUMAN, OPEN
from tests.positions import LEVEL_AFTER_TWO_ROUNDS
from tests.web.tabs import PHONE
from tests.web.test_layout import OVERFLOWING

pytestmark = pytest.mark.slow


def test_five_players_see_the_rounds_left_who_leads_and_why_the_game_ended(open_tab, host):
    host.dealer.top = "island cactus poppy rainbow"
    first = host.room(HUMAN, *[OPEN] * 4, rules={"start": "loose", "rounds": 3})
    seats = [first, *(first.joined_by(letter * 40) for letter in "WXYZ")]
    tab = open_tab(host, PHONE).enter(seats[1])
    scripted = LEVEL_AFTER_TWO_ROUNDS.split()

    def play_until(turns):
        while len((game := tab.game).history) < turns:
            move = (
                scripted.pop(0) if game.turn < 2 and scripted else f"x:{game.hands[game.turn][0]}"
            )
            seats[game.turn].move(move).raise_for_status()
            tab.advance(10)

    for turns, left, lead in (
        (0, "3 rounds left", "Nobody leads yet"),
        (6, "2 rounds left", "would win now"),
        (10, "Last round", "would win, for getting there first"),
    ):
        play_until(turns)
        expect(tab.page.locator(".rounds-left")).to_have_text(left)
        expect(tab.page.locator(".who-leads")).to_contain_text(lead)
        assert tab.page.evaluate(OVERFLOWING) == []
    expect(tab.page.locator("#announcer")).to_contain_text("Last round")
    play_until(15)
    tab.sees("The rounds ended in a tie: first to show a card")


def test_the_ten_minute_table_follows_the_number_of_players(tab):
    tab.go("new").page.get_by_label("Ten minutes").check()
    tab.sees("After 20 rounds")
    tab.press("Add a player")
    expect(tab.page.get_by_label("After 15 rounds")).to_be_checked()
    tab.press("Start")
    tab.sees("15 rounds left")
    tab.press("Menu", "Rules")
    expect(tab.page.locator(".rulebook .house")).to_contain_text("After 15 rounds")
