"""Seat 0 starts with the Taxi (k3 y3 g3), the Bee and the Frog."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from piramides import Rules, load_record
from tests.web.tabs import CURTAIN_SECONDS, PHONE, play_to_the_end

pytestmark = pytest.mark.slow


def start(tab, preset):
    tab.go().press("More", "Choose players")
    tab.page.get_by_label("Player 2", exact=True).select_option("easy")
    tab.page.get_by_label(preset).check()


def test_by_mouse_from_one_tap_to_the_replay_and_the_rematch(tab):
    tab.go().press("Play against Lana")
    game = play_to_the_end({0: tab})
    expect(tab.page.locator(".result h1")).to_contain_text("win")
    winners_cards = tab.page.locator(".standings .winner .was-shown .thumbnail")
    expect(winners_cards).to_have_count(len(game.won[game.outcome.winner]))

    with tab.page.expect_download() as download:
        tab.press("Menu", "Download")
    download.value.save_as("game.json")
    assert load_record("game.json").game == game

    finished = tab.room_id
    tab.press("Review", "Next")
    tab.sees(f"Turn 1 of {len(game.history)}")
    expect(tab.page.locator(".held .thumbnail")).to_have_count(6)
    tab.page.go_back()
    tab.press("Rematch")
    tab.at_turn(0)
    assert tab.room_id != finished


def test_by_touch_on_a_small_phone(open_tab, host):
    tab = open_tab(host, PHONE, by="touch", is_mobile=True)
    start(tab, "Short game")
    tab.press("Start")
    assert play_to_the_end({0: tab}).rules == Rules(goals=3)


def test_by_keyboard_alone_with_each_thing_announced_once_and_focus_kept(open_tab, host):
    tab = open_tab(host, by="keyboard")
    tab.go().page.evaluate(
        """() => {
            window.heard = [];
            const listen = (changes) => changes.forEach(
                (change) => change.addedNodes.forEach((line) => heard.push(line.textContent)));
            new MutationObserver(listen).observe(announcer, { childList: true });
        }"""
    )
    tab.press("Play against Lana")

    def focus_is_kept(tab):
        tab.page.locator(".board.active").wait_for()
        assert tab.page.evaluate("document.activeElement.closest('.stage') !== null")

    game = play_to_the_end({0: tab}, focus_is_kept)
    heard = tab.page.evaluate("heard")
    goals = sum(map(len, game.won))
    assert sum(bool(re.search(r" (put|exchange|moves? a trio)", line)) for line in heard) == len(
        game.history
    )
    assert sum("a goal:" in line for line in heard) == goals
    assert heard.count("The tower is taken apart.") == goals - 1
    assert sum(bool(re.search(" wins? with ", line)) for line in heard) == 1


def test_pass_and_play_keeps_each_hand_out_of_the_page_until_its_curtain_lifts(tab):
    start(tab, "Short game")
    tab.page.get_by_label("Player 2", exact=True).select_option("human")
    tab.page.get_by_label("Name of player 1").fill("Ana")
    tab.page.get_by_label("Name of player 2").fill("Luis")
    tab.press("Start")

    def cards_in_the_page():
        markup = tab.page.locator("main").inner_html() + " ".join(tab.announced())
        held = [card for hand in tab.game.hands for card in hand]
        return {card for card in held if card.name() in markup or f"picture-{card}" in markup}

    def lift_the_curtain(tab):
        seat = tab.game.turn
        curtain = tab.control(f"I am {['Ana', 'Luis'][seat]}")
        curtain.wait_for()
        assert cards_in_the_page() == set()
        tab.advance(CURTAIN_SECONDS)
        curtain.click()
        tab.page.locator(".board.active").wait_for()
        assert cards_in_the_page() == set(tab.game.hands[seat])

    play_to_the_end({0: tab, 1: tab}, lift_the_curtain)


def test_small_children_play_with_open_hands_and_nothing_to_read(tab):
    start(tab, "For small children")
    tab.page.get_by_label("Player 2", exact=True).select_option("human")
    tab.press("Start")
    expect(tab.page.locator(".held .thumbnail")).to_have_count(6)
    assert tab.page.locator(".actions span").first.bounding_box()["width"] <= 1
    assert play_to_the_end({0: tab, 1: tab}).rules == Rules(
        claim="standing", goals=2, start="loose"
    )


def test_the_lesson_teaches_each_rule_and_leads_to_a_game(open_tab, host):
    tab = open_tab(host, PHONE, by="touch").go()
    tab.press("Learn in a minute")

    def step(name, spots):
        tab.page.locator(f'[data-step="{name}"]').wait_for()
        for spot in spots.split():
            tab.touch(tab.page.locator(".count button").last if spot == "3" else tab.cell(spot))

    step("move", "r1 b1")
    tab.sees("follow the step under the table first")
    step("move", "y1 g1")
    step("size", "r1 b1")
    step("fits", "")
    tab.page.reload()
    step("fits", "y1 b3")
    step("trio", "r1 3 k3")
    step("lock", "k2")
    step("goal", "k3 g1")
    step("exchange", "")
    tab.press("Exchange", "Boat", "Exchange it")
    tab.sees("3 cards of one colour, 4 of different colours")
    assert any("You score a goal: Traffic light!" in line for line in tab.announced())
    tab.press("Play against Lana")
    tab.at_turn(0)


def test_a_record_opens_from_a_file_and_a_bad_one_says_why(tab):
    def choose(path):
        with tab.page.expect_file_chooser() as chooser:
            tab.press("Open a saved game")
        chooser.value.set_files(path)

    tab.expected_errors = ["422"]
    Path("bad.json").write_text('{"version": 9}')
    tab.go("more")
    choose("bad.json")
    tab.sees("version 9, newer")
    tab.press("Close")
    choose(Path(__file__).parents[1] / "data" / "record-v1.json")
    tab.press("End")
    tab.page.reload()
    tab.sees("Roco wins with 3 cards!")
    expect(tab.page.locator(".goal .piece.marked")).to_have_count(0)
    tab.press("Back")
    expect(tab.page.locator(".goal .piece.marked")).to_have_count(3)
    expect(tab.page.locator('.seat[aria-current="true"]')).to_contain_text("Roco")
