"""A game in the browser goes on while Python is still on its way."""

import pytest
from playwright.sync_api import expect

from piramides import Place
from piramides.rooms.events import Moved
from tests.hosting import HUMAN
from tests.web.tabs import CURTAIN_SECONDS, PHONE
from tests.web.test_offline_edition import another_tab, killed_and_reopened, shared_game

pytestmark = pytest.mark.slow

TOWERS = """async (load, room) =>
    (await (await load("backend/browser/events.js")).glimpseOf(room)).state.towers"""


class HeldPython:
    """Until it is let go, no tab that opens gets Python."""

    def __init__(self, tab):
        self._held = []
        self._context = tab.page.context
        self._context.route("**/pyodide.asm.wasm", lambda route: self._held.append(route))

    def let_go(self, tab):
        self._context.unroute_all(behavior="ignoreErrors")
        tab.page.locator("#starting").wait_for(state="detached", timeout=90_000)


def a_place(game):
    return next(str(move) for move in game.legal_moves() if isinstance(move, Place) and move.onto)


def hand_shown(tab):
    return set(
        tab.page.locator(".hand .card[data-key]").evaluate_all(
            "all => all.map((one) => one.dataset.key)"
        )
    )


def lift_the_curtain(tab):
    tab.page.locator("button.curtain").wait_for()
    tab.advance(CURTAIN_SECONDS)
    tab.touch(tab.page.locator("button.curtain"))


def test_a_move_is_stored_without_python_and_only_the_right_hand_shows(open_tab, site):
    tab = open_tab(site, PHONE, service_workers="block")
    tab.start_room(HUMAN | {"name": "Ana"}, HUMAN | {"name": "Luis"})
    game, python = tab.game, HeldPython(tab)
    follower = ("Ana", "Luis")[1 - game.turn]
    tab.go().page.reload()
    tab.resume().at_turn(0)
    assert hand_shown(tab) == set()
    lift_the_curtain(tab)
    tab.wait_to_move()
    assert hand_shown(tab) == {card.id for card in game.hands[game.turn]}
    tab.play(a_place(game))
    expect(tab.page.locator(".prompt")).to_contain_text(follower)
    assert hand_shown(tab) == set()
    towers = {"".join(map(str, tower)) for tower in tab.game.table.towers}
    assert {"".join(tower) for tower in tab.run(TOWERS, tab.room_id)} == towers

    tab = killed_and_reopened(tab).go().resume()
    expect(tab.page.locator(".prompt")).to_contain_text(follower)
    expect(tab.page.locator("#starting")).to_be_visible()
    python.let_go(tab)
    tab.at_turn(1)
    lift_the_curtain(tab)
    tab.wait_to_move()
    assert hand_shown(tab) == {card.id for card in tab.game.hands[1 - game.turn]}
    HeldPython(tab)
    tab.page.reload()
    tab.at_turn(1)


def test_a_game_that_another_tab_or_a_restore_has_changed_takes_no_early_move(open_tab, site):
    running = shared_game(open_tab(site, service_workers="block"))
    python = HeldPython(running)
    early = another_tab(running)
    early.play(a_place(early.game))
    running.at_turn(1)
    running.play(a_place(running.game))

    early.page.reload()
    early.wait_to_move(game := early.game)
    running.play(a_place(game))
    early.tap_move(a_place(game), game)
    python.let_go(early)
    early.at_turn(3)
    assert len(early.game.history) == 3

    restore = """async (load, room, body) => (await load("store/contents.js")).addContents({
        games: [], results: [], puzzles: [], decks: [], images: [],
        events: [...await (await load("backend/browser/events.js")).load(room), [5, body]]
            .map(([version, body]) => ({ room, version, body })),
    })"""
    python = HeldPython(running)
    early.page.reload()
    early.wait_to_move(game := early.game)
    running.run(restore, running.room_id, Moved(at=1, move=a_place(game)).model_dump_json())
    early.tap_move(a_place(game), game)
    python.let_go(early)
    early.at_turn(4)
    assert len(early.game.history) == 4
