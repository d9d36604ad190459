"""What fits on a screen, in a wide font and in a narrow one."""

from itertools import pairwise

import pytest

from tests.hosting import HUMAN, OPEN
from tests.web.fonts import FONTS, use_font
from tests.web.tabs import DESKTOP, LANDSCAPE, PHONE

ALL_LOOSE = "r3-t y3-t g3-t b3-t k3-t r2-t y2-t g2-t b2-t k2-t"
OVERFLOWING = """() => {
    const page = document.documentElement;
    const table = document.querySelector(".table").getBoundingClientRect();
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
