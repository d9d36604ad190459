import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect

from piramides import Rules
from piramides.app import lessons
from tests.hosting import HUMAN, OPEN, Device, Gathering, eventually
from tests.processes import KillableServer
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

TELEVISION, PROJECTOR = {"width": 1920, "height": 1080}, {"width": 1024, "height": 768}

UNREADABLE = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const faults = [];
    while (walker.nextNode()) {
        const { data, parentElement: element } = walker.currentNode;
        const box = element.getBoundingClientRect();
        if (!data.trim() || box.width < 2) continue;
        const isSmall = parseFloat(getComputedStyle(element).fontSize) < innerHeight / 40;
        if (isSmall || box.bottom > innerHeight || box.right > innerWidth) faults.push(data);
    }
    return faults;
}"""


def is_readable(screen):
    for size in (PROJECTOR, TELEVISION):
        screen.page.set_viewport_size(size)
        eventually(lambda: screen.page.evaluate(UNREADABLE) == [])
    return not screen.page.locator(".card.back, .hand").count()


def test_thirty_behind_one_address_play_three_rounds_through_a_kill(open_tab, after_tabs_close):
    server = after_tabs_close.enter_context(KillableServer())
    server.http = after_tabs_close.enter_context(
        httpx.Client(
            base_url=server.url, trust_env=False, timeout=60, headers={"Connection": "close"}
        )
    )
    teacher, screen = open_tab(server, PHONE), open_tab(server, TELEVISION)
    pupils = [open_tab(server, PHONE) for _ in range(4)]
    for tab in (teacher, screen, *pupils):
        tab.expected_errors = ["net::ERR_", "WebSocket", "409"]  # A round may be asked for twice.
    teacher.go("friends").press("A class or a party", "Get the code")
    code = teacher.page.locator(".code").inner_text()
    anyone = Gathering(server.http, teacher.page.url.rsplit("/", 1)[1], None)
    screen.go(f"screen/{anyone.id}").sees(code)

    pupils[0].go("friends").press("Join with a code")
    pupils[0].page.get_by_label("The six digits").fill(code)
    pupils[0].press("Find the game")
    with ThreadPoolExecutor(26) as pool:
        others = pool.map(anyone.joined_by, (f"Pupil {n}" for n in range(26)))
        for tab, animal in zip(pupils, ("Fox", "Pig", "Lion", "Panda"), strict=True):
            (tab if tab is pupils[0] else tab.go(f"gathering/{anyone.id}")).sees("just an animal")
            tab.press(animal, "Join")
            tab.sees("You are in!")
        others = list(others)
    screen.sees("30 people")
    assert is_readable(screen)

    met = set()
    for number in (1, 2, 3):
        teacher.press(f"Start round {number}")
        if number == 2:
            server.kill_and_start()
        teacher.sees(f"Round {number} · 0 of 15 tables")
        tables = anyone.standing()["tables"]
        seated = [tuple(sorted(one["member"] for one in table["sitters"])) for table in tables]
        assert sorted(sum(seated, ())) == [*range(30)]
        assert met.isdisjoint(seated)
        met.update(seated)
        for tab in pupils:
            tab.page.wait_for_url(re.compile("|".join(table["room"] for table in tables)))
            expect(tab.page.locator(".hand .card")).to_have_count(3)
        for other in others:
            table = other.table()
            if (state := table.state())["turn"] == state["seat"]:
                table.move(state["legal_moves"][0]).raise_for_status()
            table.resign()
        screen.sees(re.compile(f"Round {number} · 1[345] of 15"))
        assert is_readable(screen)
        for tab in pupils:  # Two pages may have met each other.
            if Device(server.http, tab.room_id, None).state()["status"] == "playing":
                tab.press("Menu", "Resign", "Resign")
            tab.sees("Back to the gathering")
        teacher.sees("15 of 15 tables")

    standings = anyone.standing()["standings"]
    assert (len(standings), sum(one["wins"] for one in standings)) == (30, 45)
    screen.advance(8)
    teacher.press("Finish, with the podium")
    screen.sees("Well played, everyone!")
    assert is_readable(screen)
    pupils[0].sees("The gathering has ended")
    teacher.sees("Well played, everyone!")
    teacher.press("Controls")
    with teacher.page.expect_download():
        teacher.press("Download the standings")
    teacher.press("Delete the gathering", "Delete the gathering")
    for tab in (screen, *pupils):
        tab.expected_errors.append("404")
    screen.sees("This gathering does not exist")


def test_a_party_on_a_television_and_a_lost_phone(open_tab, host):
    television, phone, spare = (
        open_tab(host, TELEVISION),
        open_tab(host, PHONE),
        open_tab(host, PHONE),
    )
    television.go("gather").page.get_by_label("People at each table").select_option("5")
    television.page.get_by_label("Use this screen as the table").check()
    television.press("Get the code")
    television.sees("Scan to play")
    anyone = Gathering(host.http, television.page.url.rsplit("/", 1)[1], None)
    phone.go(f"gathering/{anyone.id}").page.get_by_label("Your name").fill("Ana")
    phone.press("Join", "Add someone on this device", "Bear", "Join")
    for name in ("María José de la Santísima Trinidad", "<b>Eva", "Ben"):
        anyone.joined_by(name)
    television.sees("5 people")
    television.press("Start round 1")
    expect(television.page.locator(".screen-seats li")).to_have_count(5)
    television.sees("<b>Eva")
    assert is_readable(television)
    room = phone.room_id

    television.press("Controls", "Ana", "Lost their device")
    phone.expected_errors = ["401"]
    spare.page.goto(
        television.page.locator("dialog").get_by_label("Link", exact=True).input_value()
    )
    spare.press("Take this place")
    assert spare.room_id == room
    phone.sees("The gathering")
    television.press("Close", "End the round now", "End the round now")
    spare.sees("The organiser has called time")
    television.go().press("The gathering")


def test_any_table_can_be_put_on_a_screen_which_follows_its_rematches(open_tab, host):
    television = open_tab(host, PROJECTOR).enter(made := host.room(HUMAN, OPEN, rules={"goals": 1}))
    television.press("Use this screen as the table")
    television.sees("2 seats are open")
    ana, luis = made.joined_by("Ana"), made.joined_by("Luis")
    phone = open_tab(host, PHONE).enter(luis)
    for device, move in ((ana, "y3-k3"), (luis, "r3-t"), (ana, "g3-y3")):
        device.move(move).raise_for_status()
    television.sees("Ana wins")
    assert is_readable(television)
    phone.press("Rematch")
    phone.sees("Wins after 1 game: Ana 1 · Luis 0")
    again = replace(ana, id=ana.do("make_a_rematch").json()["rematch"])
    television.sees("Wins after 1 game: Ana 1 · Luis 0")
    again.resign()
    phone.sees("Wins after 2 games: Ana 1 · Luis 1")


def test_a_link_carries_a_set_up_and_a_child_learns_from_arrows(open_tab, either_host):
    tab = open_tab(either_host, PHONE).go("new/here")
    tab.page.get_by_label("For small children").check()
    tab.press("Link to this set-up")
    expect(tab.page.locator(".qr path")).to_be_attached(timeout=120_000)
    address = tab.page.locator("dialog").get_by_label("Link", exact=True).input_value()
    tab.page.goto(address.replace("goals=2", "goals=7"))
    tab.sees("“goals=7” cannot be used")
    tab.page.goto(address)
    tab.press("Start")
    tab.page.locator(".stage").wait_for()
    assert tab.game.rules == Rules(goals=2, claim="standing", start="loose")

    tab.page.goto(address)
    tab.press("Learn without reading")
    whole = lessons.for_children().game
    assert whole.outcome.winner == 0
    for turn in range(0, len(whole.moves), 2):
        game = whole.rewound(turn)
        tab.wait_to_move(game)
        expect(tab.page.locator(".suggestion")).to_be_attached()
        tab.tap_move(str(whole.moves[turn]), game)
        tab.advance(6)
    tab.press("Play against Lana")
    assert tab.room_id
