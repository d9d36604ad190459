"""A player can say who is ahead, what to fear and why they lost."""

import itertools
import random
import re

import pytest
from playwright.sync_api import expect

from piramides import Game, bots
from piramides.rules import Exchange
from tests.hosting import BOT, HUMAN, eventually
from tests.web.tabs import LANDSCAPE, PHONE

pytestmark = pytest.mark.slow

ANAS_GOAL = ("y3-k3", "r3-t", "g3-y3")
LAY_OUT = """async (load, tables, width, height) => {
    const { layOut } = await load("table/layout.js");
    const { heightOf } = await load("table/shapes.js");
    return tables.map((towers) => {
        const { places, scale, home } = layOut(towers, width, height);
        return towers.map((tower) => {
            const { x, y } = places[tower[0]], own = home(tower[0]);
            return { x, y, top: y - scale * heightOf(tower), is_home: x === own.x && y === own.y };
        });
    });
}"""


def play(devices, *moves):
    for device, move in zip(itertools.cycle(devices), moves):
        device.move(move).raise_for_status()


def test_no_tower_hides_another_and_nearly_all_keep_their_places(tab):
    rng, tables = random.Random(1), []
    for seed in range(20):
        game = Game.new(2, seed=seed)
        while len(game.history) < 60 and not game.outcome:
            tables.append((game := game.play(rng.choice(game.legal_moves()))).towers)
    tables.append([[f"{colour}{size}" for size in "321" for colour in "rygbk"]])
    laid = tab.go().run(LAY_OUT, [[list(map(str, one)) for one in t] for t in tables], 348, 250)
    for towers in laid:
        assert min(one["top"] for one in towers) >= 0
        for front, back in itertools.permutations(towers, 2):
            if abs(front["x"] - back["x"]) < 30 and front["y"] >= back["y"]:
                assert front["top"] >= back["y"]
    at_home = [one["is_home"] for towers in laid for one in towers]
    assert sum(at_home) > 0.9 * len(at_home)


def test_a_rivals_goal_stays_on_show_until_the_viewer_has_moved(open_tab, host):
    ana, luis = host.pair()
    tab = open_tab(host, PHONE).enter(luis)
    play((ana, luis), *ANAS_GOAL)
    tab.at_turn(3)
    tab.advance(60)
    tab.sees("Ana scores a goal: Taxi!")
    expect(tab.page.locator(".on-show .figure-card")).to_be_visible()
    expect(tab.page.locator(".seat .tally")).to_have_text(["1", "0"])
    expect(tab.page.locator(".seat .shown .thumbnail")).to_have_count(1)
    tab.play("b3-t")
    expect(tab.page.locator(".on-show .figure-card")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_match_point_is_said_and_no_notice_covers_it_or_the_score(open_tab, host, size):
    ana, luis = host.pair(rules={"goals": 2}, hints=True)
    play((ana, luis), *ANAS_GOAL)
    tab = open_tab(host, size).enter(luis)
    tab.sees("Ana needs one more card to win, of any colour")
    expect(tab.page.locator(".ending .marks svg")).to_have_count(5)
    tab.press("Hint")
    tab.wait_for_a_hint()
    notice = tab.notices().bounding_box()
    for part in (".seats", ".ending"):
        box = tab.page.locator(part).bounding_box()
        assert notice["y"] >= box["y"] + box["height"] or notice["x"] >= box["x"] + box["width"]


def test_a_hint_leaves_a_goal_on_show_and_names_the_card_to_exchange(open_tab, host, monkeypatch):
    def put_off(view, **_):
        exchanged, kept, _ = view.hand
        return bots.Hint(Exchange(exchanged.id), "puts_off", kept, other=view.deck.card("bee"))

    monkeypatch.setattr(bots, "hint", put_off)
    ana, luis = host.pair(hints=True)
    play((ana, luis), *ANAS_GOAL)
    tab = open_tab(host, LANDSCAPE).enter(luis)
    tab.press("Hint")
    tab.sees("Exchange the Boat. Scoring the House now would leave the Bee")
    expect(tab.page.locator(".hand .suggested")).to_have_text("Boat")
    tab.press("Exchange")
    expect(tab.page.locator("dialog [aria-pressed=true]")).to_have_text("Boat")
    tab.press("Cancel")
    tab.page.set_viewport_size(PHONE)

    def is_between_the_goal_and_the_hand():
        goal, hint, hand = (
            tab.page.locator(part).bounding_box() for part in (".status", "#notices", ".hand")
        )
        gaps = hint["y"] - goal["y"] - goal["height"], hand["y"] - hint["y"] - hint["height"]
        return all(-1 <= gap <= 8 for gap in gaps)

    eventually(is_between_the_goal_and_the_hand)
    tab.touch(tab.cell("r1"))
    tab.page.locator(".count button").first.wait_for()
    eventually(is_between_the_goal_and_the_hand)
    tab.page.set_viewport_size({"width": 320, "height": 568})
    expect(tab.page.locator(".scored")).to_be_hidden()


@pytest.mark.parametrize("hints", [True, False])
def test_a_picked_card_is_numbered_and_a_tower_is_read(open_tab, host, hints):
    ana, luis = host.pair(hints=hints)
    tab = open_tab(host, PHONE).enter(ana)
    tab.touch(tab.page.locator('.hand .card[data-key="taxi"]'))
    for number, piece in enumerate(("k3", "y3", "g3"), 1):
        expect(tab.page.locator(f'.marked[data-piece="{piece}"] .order')).to_have_text(str(number))
    tab.sees("Taxi: 2 moves" if hints else "Taxi: stack 1, then 2, then 3.")
    tab.press("Guess")
    tab.touch(tab.cell("g1"))
    reading = ana.do("read_the_table", with_distances=hints).json()
    cards = tab.page.locator(".reading .card")
    expect(cards.first).to_have_attribute("data-key", reading["towers"]["g1"][0])
    expect(cards).to_have_count(len(reading["towers"]["g1"]))
    expect(tab.page.locator(".reading figcaption span")).to_have_count(cards.count() * hints)
    assert not host.game(luis.id).history


def test_the_deck_marks_what_is_shown_held_and_exchanged(tab, host):
    ana, luis = host.pair()
    play((ana, luis), *ANAS_GOAL, "b3-t", "x:bee")
    tab.enter(ana).press("Pile")
    marked = tab.page.locator("dialog figure[data-mark]")
    expect(marked).to_have_count(5)
    marks = dict(marked.evaluate_all("all => all.map(one => [one.dataset.key, one.dataset.mark])"))
    held = {card.id: "yours" for card in tab.game.hands[0]}
    assert marks == {"taxi": "shown", "bee": "exchanged", **held}


def test_the_result_says_how_and_shows_what_the_others_held(open_tab, host):
    ana, luis = host.pair(rules={"goals": 1})
    play((ana, luis), *ANAS_GOAL)
    tab = open_tab(host, PHONE)
    tab.go().run(
        "async (load, ...seat) => (await load('store/games.js')).keepToken(...seat)",
        *(luis.id, "server", luis.token),
    )
    tab.page.goto(f"{tab.url}#/room/{luis.id}")
    expect(tab.page.locator(".result h1")).to_have_text("Ana wins")
    tab.sees("The first goal")
    expect(tab.page.locator(".winner .winning")).to_have_accessible_name(re.compile("Taxi"))
    expect(tab.page.locator(".winner .was-held .thumbnail")).to_have_count(len(tab.game.hands[0]))
    expect(tab.page.locator(".result .primary")).to_have_text("Rematch")


def test_home_is_calm_and_fits_a_phone_and_a_solo_game_has_no_seats_to_move(open_tab, host):
    tab = open_tab(host, PHONE).go()
    controls = tab.page.locator("main :is(a, button):visible")
    expect(controls).to_have_count(8)
    for control in controls.all():
        expect(control).to_be_in_viewport(ratio=1)
    tab.start_room(HUMAN, BOT).sees("You")
    tab.press("Menu")
    expect(tab.page.locator("dialog")).to_contain_text("Rules")
    expect(tab.page.locator("dialog")).not_to_contain_text(re.compile("seat", re.IGNORECASE))
    expect(tab.page.locator("main")).not_to_contain_text("Player 1")
