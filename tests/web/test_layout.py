"""What fits on a screen, in a wide font and in a narrow one."""

from itertools import pairwise

import pytest

from tests.hosting import HUMAN, OPEN, eventually
from tests.web.fonts import FONTS, use_font
from tests.web.tabs import DESKTOP, LANDSCAPE, PHONE

pytestmark = pytest.mark.slow

ALL_LOOSE = "r3-t y3-t g3-t b3-t k3-t r2-t y2-t g2-t b2-t k2-t"
OVERFLOWING = """() => {
    const page = document.documentElement;
    const table = document.querySelector(".table")?.getBoundingClientRect();
    const outside = (selector, frame) => [...document.querySelectorAll(selector)].filter((e) => {
        const box = e.getBoundingClientRect();
        return box.left < frame.left || box.right > frame.right
            || box.top < frame.top || box.bottom > frame.bottom;
    }).map((e) => e.outerHTML.slice(0, 60));
    return [
        ...(page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["page"] : []),
        ...outside(".seat, .card, .actions .button", new DOMRect(0, 0, innerWidth, innerHeight)),
        ...outside(".piece > use:not(.halo)", table),
    ];
}"""


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("size", [PHONE, LANDSCAPE, DESKTOP], ids=str)
def test_five_seats_the_table_and_the_hand_fit_with_no_scrolling(open_tab, host, size, font):
    host.dealer.top = "bee frog boat"
    first = host.room(HUMAN, *[OPEN] * 4)
    seats = [first, *(first.joined_by("W" * 40) for _ in range(4))]
    tab = open_tab(host, size).enter(first)
    use_font(tab, font)
    order = [f"{colour}{pips}" for pips in "321" for colour in "rygbk"]
    one_tower = [f"{upper}-{lower}" for lower, upper in pairwise(order)]
    for moves, towers in ((ALL_LOOSE.split(), 15), (one_tower, 1)):
        for move in moves:
            seats[tab.game.turn].move(move).raise_for_status()
        tab.at_turn(len(tab.game.history))
        assert len(tab.game.towers) == towers
        assert tab.page.evaluate(OVERFLOWING) == []
        assert (
            min(
                tab.page.locator(".cell:visible").first.bounding_box()[side]
                for side in ("width", "height")
            )
            >= 44
        )
    table = tab.page.locator(".table").bounding_box()
    assert table["width"] * table["height"] > 0.38 * size["width"] * size["height"]


LONG_NAMES = [
    "María Guadalupe Hernández de la Torre",
    "Maximiliano",
    "José Francisco Villaseñor",
    "María Concepción",
    "Bartolomé de las Casas",
]
ILLEGIBLE = """() => {
    const faults = [];
    const shows = (e) => e.checkVisibility() && !e.closest(".unseen")
        && e.getBoundingClientRect().width > 1;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const parent = text.parentElement;
        if (!text.data.trim() || !shows(parent)) continue;
        if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(["small", text.data]);
        const frame = parent.closest("bdi, button, a, p, h1, h2, h3, li, header")
            .getBoundingClientRect();
        for (const word of text.data.matchAll(/[^\\s-]+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const box = range.getBoundingClientRect();
            if (range.getClientRects().length > 1) faults.push(["broken", word[0]]);
            const isOutside = box.left < frame.left - 0.6 || box.right > frame.right + 0.6
                || box.bottom > frame.bottom + 3 || box.right > innerWidth;
            if (isOutside) faults.push(["clipped", word[0]]);
        }
    }
    for (const target of [...document.querySelectorAll("button, a, input")].filter(shows)) {
        const { width, height } = target.getBoundingClientRect();
        if (Math.min(width, height) < 39.99) faults.push(["tiny", target.outerHTML.slice(0, 70)]);
    }
    return faults;
}"""


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 512), (640, 360)])
def test_five_long_names_in_spanish_are_legible_on_the_smallest_phones(
    open_tab, host, width, height, font
):
    host.dealer.top = "taxi submarine blueberries"
    first = host.room(HUMAN | {"name": LONG_NAMES[0]}, *[OPEN] * 4, hints=True)
    seats = [first, *map(first.joined_by, LONG_NAMES[1:])]
    tab = open_tab(host, {"width": width, "height": height}, locale="es").enter(first)
    use_font(tab, font)

    def check(name):
        tab.page.evaluate(
            "new Promise((done) => setTimeout(() => requestAnimationFrame(done), 50))"
        )
        tab.page.screenshot(path=f"{name}.png")
        assert (name, tab.page.evaluate(ILLEGIBLE), tab.page.evaluate(OVERFLOWING)) == (
            name,
            [],
            [],
        )

    check("start")
    for seat, move in zip(seats, ["y3-k3", "r3-t", "r2-t", "r1-r2", "b1-r1"], strict=True):
        seat.move(move).raise_for_status()
    tab.at_turn(5)
    tab.cell("g1").click()
    check("lifted")
    seats[1].do("ask_take_back", version=first.state()["version"])
    tab.sees("pide deshacer")
    check("request")
    first.move("g3-y3")
    tab.at_turn(6)
    check("goal")
    first.do("stop_the_game")
    tab.sees("Revancha")
    check("result")
    tab.enter(host.room(*(HUMAN | {"name": name} for name in LONG_NAMES), hints=True))
    check("curtain")
    tab.enter(
        host.room(*(HUMAN | {"name": name} for name in LONG_NAMES), simple=True, open_hands=True)
    )
    check("children")
    tab.go("rules")
    assert tab.page.locator(".bar").bounding_box()["height"] < 50


def test_a_long_hint_covers_no_card_and_the_table_keeps_still_while_it_is_followed(open_tab, host):
    ana, luis = host.pair(hints=True)
    ana.move("y3-k3")
    tab = open_tab(host, PHONE, locale="es").enter(luis)
    use_font(tab, "DejaVu Sans")
    table, hand = (tab.page.locator(part) for part in (".table", ".hand"))
    before = table.bounding_box()
    tab.press("Pista")
    tab.page.locator(".message .figure-card").wait_for()
    eventually(lambda: table.bounding_box() != before)
    hint, with_the_hint = tab.notices().bounding_box(), table.bounding_box()
    assert hint["y"] + hint["height"] <= hand.bounding_box()["y"] + 1
    assert tab.page.evaluate(OVERFLOWING) == []
    tab.touch(tab.cell("r1"))
    tab.page.locator(".count button").first.wait_for()
    assert table.bounding_box() == with_the_hint


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE], ids=str)
def test_a_crowded_score_says_which_player_is_you(open_tab, host, size):
    first = host.room(HUMAN, *[OPEN] * 3)
    guests = [first.joined_by(name) for name in ("Luis", "Eva", "Marta")]
    seats = open_tab(host, size).enter(guests[1]).page.locator(".seat")
    tags = seats.evaluate_all("all => all.map(one => getComputedStyle(one, '::before').content)")
    assert tags == ["none", "none", '"you"', "none"]
