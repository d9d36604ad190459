import json
import re
import time

import pytest
from playwright.sync_api import expect

from piramides import puzzles
from tests.hosting import HUMAN, eventually
from tests.web.tabs import PHONE, play_to_the_end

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


def test_a_review_leads_to_the_turn_that_mattered(open_tab, host):
    tab = open_tab(host, PHONE)
    ana, luis = host.pair(rules={"goals": 1})
    tab.enter(luis)
    expect(tab.control("Hint")).to_have_count(0)
    ana.move("y3-k3"), luis.move("r3-t"), ana.move("g3-y3")
    tab.press("Review")
    expect(tab.page.locator(".graph .chances")).to_have_count(2)
    title, chart = (tab.page.locator(part).bounding_box() for part in (".timeline small", ".chart"))
    assert title["y"] + title["height"] <= chart["y"] + 0.5
    tab.press("Taxi, turn 2")
    tab.at_turn(1)
    tab.sees("Turn 3: Ana scored the Taxi. It could be seen from turn 2. You missed it.")
    tab.sees("On turn 2, this would have kept it out of reach: Put ")
    tab.sees("Before turn 2 · Your cards")
    for shown in (".story .figure-card", ".suggestion", ".peril"):
        expect(tab.page.locator(shown)).to_be_visible()
    expect(tab.page.locator(".numbered .marked")).to_have_count(3)
    story, table, hand = (
        tab.page.locator(part).bounding_box() for part in (".story", ".table", ".tray")
    )
    assert story["y"] + story["height"] <= table["y"] < hand["y"]
    assert hand["y"] + hand["height"] <= PHONE["height"]
    tab.press("Play from here")
    tab.sees("A practice game")
    assert [str(move) for move in tab.game.moves] == ["y3-k3"]


def test_a_result_leads_back_to_its_deciding_turn_and_to_a_puzzle(open_tab, either_host):
    at_noon = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"  # So that tomorrow does not come by itself.
    tab = open_tab(either_host, PHONE, timezone_id=at_noon)
    tab.start_room(HUMAN, {"kind": "bot", "level": "easy"}, rules={"goals": 1, "start": "loose"})
    lose(tab)
    tab.sees("decided the game")
    ended, first = tab.game, tab.room_id
    turn = int(re.search(r"Turn (\d+)", tab.page.locator(".hindsight").inner_text())[1])
    tab.press("Play from there")
    tab.page.wait_for_url(lambda url: first not in url)
    tab.sees("A practice game")
    assert tab.game.moves[: turn - 1] == ended.moves[: turn - 1]
    play_to_the_end({0: tab})
    expect(tab.page.locator(".hindsight")).to_contain_text("it counts for no record")
    assert [result["room"] for result in tab.stored("results")] == [first]

    kept = tab.stored("puzzles")
    tab.go("puzzles").sees("from your games come")
    expect(tab.page.get_by_role("heading", name="From your games")).to_have_count(0)
    tab.advance(25 * 60 * 60)
    tab.sees("A goal that you once had within reach")
    tab.touch(tab.page.locator(".puzzle-grid a").first)
    tab.page.wait_for_url("**/#/puzzle/own-*")
    puzzle = puzzles.find(tab.page.url.rsplit("/", 1)[1])
    assert {"id": puzzle.id, "stars": 0, "hadAHint": False} in kept
    for made, move in enumerate(puzzle.solution):
        tab.tap_move(str(move), puzzle.game(puzzle.solution[:made]))
    tab.sees(f"Par is {puzzle.par}")
    backup = tab.run("async (load) => (await (await load('store/backup.js')).backupFile()).text()")
    assert {"id": puzzle.id, "stars": 3, "hadAHint": False} in json.loads(backup)["puzzles"]


def lose(tab):
    """Exchange every turn. From loose pyramids, each card is within reach on the first."""

    def decision():
        game = tab.game
        return (game.outcome or game.turn == 0) and game

    while not (game := eventually(decision)).outcome:
        tab.play(f"x:{game.hands[0][0].id}")
