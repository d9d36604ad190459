import io
from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageFilter

from piramides import Colour, Piece, puzzles
from tests.hosting import BOT, HUMAN, OPEN
from tests.web.tabs import DESKTOP, PHONE

pytestmark = pytest.mark.slow


def screens(tab, host):
    """Brings up each screen in turn, and yields its name."""
    for route in (
        "friends",
        "new",
        "rules",
        "cards",
        "print",
        "backup",
        "tactics",
        "puzzles",
        "real",
        "puzzle/three-1",
        "lesson",
        f"seat/{host.room(HUMAN, OPEN).id}/secret",
    ):
        tab.go(route)
        if route == "new":
            tab.page.get_by_text("House rules").click()
        yield route
    tab.go("decks")
    yield "decks"
    tab.press("Copy the standard deck")
    tab.sees("for up to 5 players")
    yield "deck editor"
    tab.press("Rocket")
    yield "card editor"
    tab.press("Picture")
    yield "pictures"
    tab.press("Close", "Share")
    link = tab.page.locator("dialog input").input_value()
    yield "sharing a deck"
    tab.page.goto(link)
    tab.sees("Keep this deck")
    yield "a linked deck"
    puzzle = puzzles.find("clearing-1")
    tab.go(f"puzzle/{puzzle.id}")
    for done, move in enumerate(puzzle.solution):
        tab.tap_move(str(move), puzzle.game(puzzle.solution[:done]))
    tab.sees("Next puzzle")
    yield "solved"
    waiting = host.room(HUMAN, OPEN, BOT)
    tab.go(f"room/{waiting.id}").sees("Join the game")
    yield "joining"
    tab.enter(waiting).page.locator(".qr").wait_for()
    yield "waiting"
    tab.enter(host.room(HUMAN, HUMAN, BOT, BOT, BOT))
    yield "curtain"
    tab.enter(host.room(HUMAN, HUMAN, simple=True, open_hands=True))
    yield "children"
    real = host.room(HUMAN, HUMAN, cards_only=True)
    real.move("show:taxi")
    tab.enter(real)
    yield "scoreboard"
    tab.press("My cards", "Bee")
    yield "a card of a hand"
    tab.press("Close")
    yield "hand"
    ana, luis = host.pair(rules={"goals": 1})
    ana.move("y3-k3"), luis.move("r3-t")
    tab.enter(ana).cell("g1").click()
    yield "lifted"
    tab.press("Guess")
    tab.page.locator(".reading .card").first.wait_for()
    yield "reading"
    tab.press("Done")
    for opener in ("Exchange", "Pile", "Luis", "Menu"):
        tab.press(opener)
        yield opener
        tab.press("Close")
    tab.press("Menu", "Players and seats")
    yield "players"
    tab.press("Close")
    tab.press("Menu", "Rules")
    yield "rules in a game"
    tab.press("Close")
    luis.do("ask_take_back", version=luis.state()["version"])
    tab.sees("asks to take back")
    yield "request"
    ana.move("g3-y3")
    tab.sees("Rematch")
    yield "result"
    tab.press("Review", "Next")
    yield "replay"
    tab.page.locator(".graph").wait_for(timeout=120_000)
    tab.touch(tab.page.locator(".moments button").first)
    yield "review"
    tab.go().page.locator(".waiting-games small").first.wait_for()
    yield "home"
    tab.go("more").sees("Your games")
    yield "more"
    tab.go("rivals")
    yield "rivals"
    tab.go("friends").press("Join with a code")
    yield "code"


@pytest.mark.parametrize(("theme", "size"), [("light", PHONE), ("dark", DESKTOP)], ids=str)
def test_no_screen_has_an_axe_violation(open_tab, host, theme, size):
    tab = open_tab(host, size, color_scheme=theme)
    found = [
        (name, violation["id"], [node["html"][:200] for node in violation["nodes"]])
        for name in screens(tab, host)
        for violation in Axe().run(tab.page).response["violations"]
    ]
    assert found == []


@pytest.mark.parametrize(
    ("ids", "view_box"),
    [
        ([f"piece-{piece}" for piece in Piece], "-40 -75 80 80"),
        ([f"badge-{colour}" for colour in Colour], "-10 -10 20 20"),
    ],
    ids=["pyramids", "frames"],
)
def test_shapes_differ_in_grey_even_if_every_colour_gave_the_same_grey(tab, ids, view_box):
    markup = "".join(f'<svg width="80" viewBox="{view_box}"><use href="#{n}"/></svg>' for n in ids)
    tab.go().page.locator("main").evaluate("(main, markup) => main.innerHTML = markup", markup)

    def edges(drawing):
        grey = Image.open(io.BytesIO(drawing.screenshot())).convert("L")
        return grey.filter(ImageFilter.FIND_EDGES).point(lambda level: 255 * (level > 90))

    shapes = [edges(drawing) for drawing in tab.page.locator("main svg").all()]
    assert len(shapes) == len(ids)
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(one, other).histogram()[255] >= 30


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_first_load_is_under_200_kb(open_tab, host, language):
    tab = open_tab(host, locale=language)
    tab.go().page.wait_for_load_state("networkidle")
    sizes = tab.page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    print("First load:", sum(sizes))
    assert 20_000 < sum(sizes) < 200_000
