"""Rivals, puzzles and tactics."""

from datetime import date

import pytest
from playwright.sync_api import expect

from piramides import bots, puzzles
from piramides.app.lessons import tactics
from tests.hosting import eventually
from tests.web.tabs import PHONE, Tab, chromium_path

pytestmark = pytest.mark.slow

TRANSFORMS = {"transform", "translate", "rotate", "scale"}


def solve(tab, puzzle):
    for done, move in enumerate(puzzle.solution):
        tab.tap_move(str(move), puzzle.game(puzzle.solution[:done]))
    tab.sees(f"Solved in {puzzle.par} moves")


def win_against(tab, name, with_a_hint=False):
    """Play as the master would, with rematches if need be."""
    master = bots.create("master", 1, playouts=2000)
    while True:
        expect(tab.page.locator(".seat").last).to_contain_text(name)
        while not (
            game := eventually(lambda: ((g := tab.game).outcome or not g.turn) and g)
        ).outcome:
            if with_a_hint and len(game.history) < 2:
                tab.wait_to_move()
                tab.press("Hint")
                tab.wait_for_a_hint()
            tab.play(str(master.choose(game.view(0))))
        if game.outcome.winner == 0:
            return
        tab.press("Rematch")
        tab.page.locator(".result").wait_for(state="detached")


def test_two_rungs_and_a_puzzle_are_kept_when_the_browser_restarts(host, chromium, tmp_path):
    def start_browser():
        context = chromium.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=chromium_path(),
            viewport=PHONE,
            locale="en",
            reduced_motion="reduce",
        )
        return Tab(context.pages[0], host).go()

    tab = start_browser()
    tab.press("Play against Lana")
    win_against(tab, "Lana", with_a_hint=True)
    tab.press("Next rival: Miga")
    win_against(tab, "Miga")
    tab.page.reload()  # It must not count the game again.
    tab.sees("Next rival: Tula")
    solve(tab.go("puzzle/clearing-1"), puzzles.find("clearing-1"))
    tab.page.context.close()

    tab = start_browser()
    tab.sees("Play against Tula")
    rungs = tab.go("rivals").page.locator(".ladder li")
    expect(rungs.filter(has_text="Lana")).to_contain_text("Won: 1 (1 with hints")
    expect(rungs.filter(has_text="Miga")).to_contain_text("Won: 1. ")
    expect(tab.go("puzzles").page.get_by_role("link", name="3 stars of 3")).to_have_count(1)
    tab.page.context.close()


def test_a_puzzle_has_undo_a_hint_its_solution_and_a_result_to_share(open_tab, either_host):
    tab, puzzle = open_tab(either_host, PHONE, by="keyboard"), puzzles.daily(date.today())
    tab.go().press("Puzzles", "Today’s puzzle")
    tab.tap_move(str(puzzle.solution[0]), puzzle.game())
    tab.at_turn(1)
    tab.page.reload()
    tab.at_turn(1)
    tab.press("Take back")
    tab.at_turn(0)
    tab.press("Solution", "Solution")
    tab.page.locator(".suggestion").wait_for()
    solve(tab, puzzle)
    tab.press("Share")
    shared = tab.page.locator("dialog input").input_value()
    assert shared.startswith(
        f"Pirámides daily puzzle {puzzle.id} ★★☆ {puzzle.par} moves, par {puzzle.par}"
    )
    assert not any(card.name() in shared for card in puzzle.cards)


def test_the_tactics_lesson_is_played_to_its_end(open_tab, either_host):
    tab, games = open_tab(either_host, PHONE).go("tactics"), tactics()

    def step(name, game=None, turn=0):
        expect(tab.page.locator(".lesson")).to_have_attribute("data-step", name)
        if game is None:
            tab.press("Next")
        else:
            whole = games[game].game
            tab.tap_move(str(whole.moves[turn]), whole.rewound(turn))

    tab.press("Frog")
    tab.sees("Not that one")
    tab.press("Lighthouse")
    step("block", "block", 1), step("blocked")
    step("use_the_lock", "lock", 1), step("locked")
    step("double", "double"), step("the_other", "double", 2)
    step("hide", "trio"), step("finish", "trio", 2)
    step("hopeless", "exchange")
    tab.sees("You are ready")


def test_animations_change_only_transforms_and_opacity(tab):
    animated = tab.go().page.evaluate("""() => {
        const all = (rules) => [...rules].flatMap((rule) => [rule, ...all(rule.cssRules ?? [])]);
        return all([...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])).flatMap(
            (rule) => rule.keyText ? [...rule.style] : rule.style?.transitionProperty.split(", "));
    }""")
    assert {"transform"} < {*animated} - {None, "", "none"} <= TRANSFORMS | {"opacity"}
