"""The static site, in Chromium."""

import io
import re
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import Error, expect

from tests.hosting import BOT, HUMAN, good_move
from tests.web.tabs import PHONE, Tab, play_to_the_end

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"
MOVES = """
from piramides import Game, bots
game = Game.new(seed=5)
for turn in range(24):
    level = ("expert", "master", "expert", "normal")[turn % 4]
    playouts = None if level == "normal" else 2000
    game = game.play(bots.create(level, turn, playouts=playouts).choose(game.view(game.turn)))
moves = " ".join(map(str, game.moves))
moves
"""


def wait_until_kept(tab):
    expect(tab.page.locator("main")).to_contain_text("Ready to play with no", timeout=90_000)


def another_tab(tab):
    other = Tab(tab.page.context.new_page(), tab.host)
    other.page.goto(tab.page.url)
    return other


def killed_and_reopened(tab):
    """Kill the tab's process, so that no handler runs, and open an empty tab.

    The service worker dies with it. If that was writing, Chromium's caches may never answer again.
    """
    with tab.page.expect_event("crash"), pytest.raises(Error):
        tab.page.goto("chrome://crash")
    tab.page.close()
    return Tab(tab.page.context.new_page(), tab.host)


def play_one(tab):
    tab.play(good_move(tab.game))


def shared_game(tab):
    """Two people with open hands, so that no bot moves and no curtain falls."""
    return tab.start_room(HUMAN, HUMAN, open_hands=True)


def test_after_one_visit_a_whole_game_needs_no_server(open_tab, site):
    tab = open_tab(site, PHONE, by="touch").go()
    wait_until_kept(tab)
    tab.sees("now works here with no connection")
    session = tab.page.context.new_cdp_session(tab.page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    site.stop()
    session.send("Network.clearBrowserCache")
    tab.page.reload()
    tab.start_room(HUMAN, BOT, rules={"goals": 1, "start": "loose"})
    play_to_the_end({0: tab})
    tab.press("Review")
    tab.page.locator(".graph").wait_for(timeout=120_000)
    tab.go("lesson").sees("1/8")
    with tab.go("print").page.expect_download() as download:
        tab.press("In Spanish · Letter")
    with pdfplumber.open(download.value.path()) as pdf:
        assert (pdf.pages[0].width, "Abeja" in pdf.pages[0].extract_text()) == (612, True)


def test_home_and_the_rules_show_while_python_is_on_its_way(open_tab, site):
    tab, held = open_tab(site), []
    tab.page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    expect(tab.go().page.locator("#starting")).to_have_text(re.compile(r"game: [1-9]\d%"))
    tab.go("friends").sees("This site cannot connect two devices")
    expect(tab.control(re.compile("with phones|with a code"))).to_have_count(0)
    tab.go("rules").sees("Our ruling")
    tab.go().page.locator(".hero .primary").click()
    held[0].continue_()
    tab.page.locator(".board.active").wait_for(timeout=60_000)


def test_the_bots_make_the_same_moves_as_in_python(open_tab, site):
    (site.app / "web/probe.js").write_text(
        'import { startPython } from "./backend/browser/python.js";'
        "onmessage = async (m) => postMessage((await startPython(() => {})).runPython(m.data));"
    )
    in_a_worker = """(_, url, code) => new Promise((resolve) => {
        const worker = new Worker(url, { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.postMessage(code);
    })"""
    here = {}
    exec(MOVES, here)
    there = open_tab(site).go().run(in_a_worker, f"{site.app.name}/web/probe.js", MOVES)
    assert there == here["moves"]


def test_a_tab_that_is_killed_mid_move_loses_no_move_that_was_shown(open_tab, site):
    tab = open_tab(site).go()
    wait_until_kept(tab)
    url = shared_game(tab).page.url
    for delay in (0, 15, 60):
        play_one(tab)
        shown = len(tab.game.history)
        tab.at_turn(shown)
        tab.tap_move(good_move(tab.game))
        tab.page.wait_for_timeout(delay)
        tab = killed_and_reopened(tab)
        tab.page.goto(url)
        tab.page.locator(".board.active").wait_for()
        tab.page.locator("#starting").wait_for(state="detached", timeout=90_000)
        assert len(tab.game.history) in (shown, shown + 1)
        tab.at_turn(len(tab.game.history))


def test_two_tabs_follow_each_other_and_only_one_move_takes_a_turn(open_tab, site):
    one = shared_game(open_tab(site))
    other = another_tab(one)
    play_one(other)
    one.at_turn(1)
    race = """async (load, room, move, at) => {
        const client = new (await load("room/client.js")).RoomClient(room);
        window.result = new Promise((go) => setTimeout(go, at - Date.now()))
            .then(() => client.call("make_a_move", { version: 2, move }))
            .then(() => "moved", (error) => error.code);
    }"""
    at = one.page.evaluate("Date.now() + 1500")
    for tab, move in zip((one, other), one.game.legal_moves(), strict=False):
        tab.run(race, tab.room_id, str(move), at)
    assert {tab.page.evaluate("result") for tab in (one, other)} == {"moved", "stale_version"}
    one.at_turn(2), other.at_turn(2)
    other.press("Menu", "Delete the game", "Delete the game")
    one.sees("This game does not exist")


def publish_an_update(site):
    from scripts.offline_site.__main__ import finish

    app = site.app.rename(site.folder / "app")
    words = app / "results/en/words.json"
    words.write_text(words.read_text("utf-8").replace("Fifteen shared", "Updated"), "utf-8")
    for name in ("index.html", "service-worker.js"):
        (site.folder / name).unlink()
    finish(site.folder, app)


def test_an_update_comes_whole_and_waits_for_the_game_to_be_left(open_tab, site):
    look_for_one = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        while (registration.installing) await new Promise((go) => setTimeout(go, 50));
        return Boolean(registration.waiting);
    }"""
    tab = open_tab(site).go()
    tab.expected_errors = ["integrity"]
    wait_until_kept(tab)
    play_one(shared_game(tab))
    publish_an_update(site)
    kernel = site.app / "kernel.wasm"
    whole = kernel.read_bytes()
    kernel.write_bytes(whole[:-1])
    assert not tab.page.evaluate(look_for_one)
    kernel.write_bytes(whole)
    assert tab.page.evaluate(look_for_one)
    tab.page.reload()
    play_one(tab)
    assert site.app.name not in tab.page.content()
    site.stop()
    tab.press("Menu", "Home")
    tab.page.get_by_text("Updated pyramids").wait_for(timeout=90_000)
    tab.resume()
    tab.at_turn(2)


def test_one_file_carries_everything_to_another_browser(open_tab, site):
    old = shared_game(open_tab(site))
    play_one(old)
    with old.go("backup").page.expect_download() as download:
        old.press("Dark theme", "Save everything")
    new = open_tab(site)
    for file, answer in [
        (DATA / "record-v1.json", "not a backup"),
        (DATA / "deck-v1.csv", "damaged"),
        (download.value.path(), "1 game was added"),
        (DATA / "backup-v1.json", "1 game was added"),
    ]:
        new.go("rules").go("backup").choose_files("Restore from a file", file)
        new.sees(answer)
    games = new.go("more").page.locator('[data-theme="dark"] .games .list li')
    expect(games).to_have_count(2, timeout=90_000)
    new.page.locator(".games li", has_text="Begoña").get_by_role("link").click()
    new.at_turn(2)


def test_a_restore_that_ends_after_its_screen_is_left_is_reported_and_listed(open_tab, site):
    tab = shared_game(open_tab(site, service_workers="block"))
    hold_reading = """() => {
        const [read, held] = [Blob.prototype.arrayBuffer, Promise.withResolvers()];
        window.letGo = held.resolve;
        File.prototype.slice = function () {
            return { arrayBuffer: () => held.promise.then(() => read.call(this)) };
        };
    }"""
    tab.page.evaluate(hold_reading)
    tab.go("backup").choose_files("Restore from a file", DATA / "backup-v1.json")
    games = tab.go("more").page.locator(".games .list li")
    expect(games).to_have_count(1)
    tab.page.evaluate("letGo()")
    tab.sees("Restored. 1 game was added.")
    expect(games).to_have_count(2)


def test_full_storage_is_named_and_the_move_is_not_shown(open_tab, site):
    tab = shared_game(open_tab(site))
    fill = """() => { IDBObjectStore.prototype.add = () => {
        throw new DOMException("", "QuotaExceededError");
    } }"""
    tab.page.workers[0].evaluate(f"() => {{ self.add = IDBObjectStore.prototype.add; ({fill})() }}")
    tab.tap_move("r3-t")
    tab.sees("no room to save")
    tab.at_turn(0)
    tab.page.workers[0].evaluate("() => { IDBObjectStore.prototype.add = self.add }")
    tab.play("r3-t")
    expect(tab.notices()).not_to_contain_text("no room")


def prepend(path, code):
    path.write_text(code + path.read_text("utf-8"), "utf-8")


def blank(path):
    path.write_bytes(bytes(path.stat().st_size))


WORKER = "web/backend/browser/worker.js"
BREAKAGES = {
    "could not be downloaded": lambda site: (site.app / "piramides.zip").unlink(),
    "could not start": lambda site: blank(site.app / "piramides.zip"),
    "too old": lambda site: prepend(site.app / WORKER, "WebAssembly.validate = () => false;"),
    "does not let Pirámides save": lambda site: prepend(
        site.app / WORKER, "IDBFactory.prototype.open = null;"
    ),
}


@pytest.mark.parametrize("message", BREAKAGES)
def test_each_failure_gets_a_plain_message_and_no_spinner(open_tab, site, message):
    BREAKAGES[message](site)
    tab = open_tab(site).go()
    tab.expected_errors = ["404", "No module named"]
    tab.page.locator(".hero .primary").click()
    tab.sees(message)
    expect(tab.page.locator('progress, [aria-busy="true"]')).to_have_count(0)
    tab.go("rules").sees("Our ruling")


def test_a_start_that_keeps_crashing_is_not_tried_again_unasked(open_tab, site):
    tab = open_tab(site)
    tab.expected_errors = ["404"]
    script = site.folder / "service-worker.js"
    put_aside = script.rename(script.with_suffix(".later"))  # So no kill lands on a cache's write.
    tab.page.context.route("**/pyodide.asm.wasm", lambda _: None)
    for _ in range(3):
        expect(tab.go().page.locator("#starting")).to_have_text(re.compile(r"game: [1-9]\d?%"))
        tab = killed_and_reopened(tab)
    tab.page.context.unroute_all(behavior="ignoreErrors")
    tab.go().sees("last three starts did not finish")
    assert not tab.page.workers
    put_aside.rename(script)
    tab.press("Try again")
    wait_until_kept(tab)


def test_caches_that_never_answer_do_not_stop_a_game(open_tab, site):
    hang = "CacheStorage.prototype.match = () => new Promise(() => {});"
    prepend(site.app / WORKER, hang)
    prepend(site.folder / "service-worker.js", hang)
    tab = shared_game(open_tab(site))
    play_one(tab)
    tab.go().sees("Not ready to play with no connection yet")


def cut_off_and_restarted(tab, site):
    site.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.reload()


def test_an_erased_copy_is_filled_again_at_the_next_visit(open_tab, site):
    tab = open_tab(site).go()
    wait_until_kept(tab)
    tab.page.evaluate(
        "async () => { for (const one of await caches.keys()) await caches.delete(one) }"
    )
    tab.page.reload()
    wait_until_kept(tab)
    cut_off_and_restarted(tab, site)
    play_one(shared_game(tab))


def test_a_first_visit_that_is_cut_off_as_the_table_appears_starts_again(open_tab, site):
    for pdf in (site.folder / "print").iterdir():
        pdf.unlink()  # So the copy cannot be completed in time.
    tab = shared_game(open_tab(site))
    tab.expected_errors = ["ERR_", "integrity", "404"]
    cut_off_and_restarted(tab, site)
    play_one(tab)
    tab.go().sees("Not ready to play with no connection yet")


def test_tabs_that_start_together_are_not_taken_for_crashes(open_tab, site):
    tab = open_tab(site, service_workers="block")
    tab.page.context.route("**/pyodide.asm.wasm", lambda _: None)
    for one in [tab.go(), *(another_tab(tab) for _ in range(4))]:
        expect(one.page.locator("#starting")).to_have_text(re.compile(r"game: [1-9]\d?%"))


def test_the_home_screen_is_suggested_once_there_is_something_to_lose(open_tab, site):
    tab = open_tab(site).go()
    tab.sees("to play with no connection")
    assert not tab.page.get_by_text("home screen").count()
    tab.go("decks").press("Copy the standard deck")
    tab.sees("Deck editor")
    tab.go().sees("On your home screen they stay")
    tab.touch(tab.page.locator('.banner [data-key="close"]'))
    expect(tab.go("rules").go().page.get_by_text("home screen")).to_have_count(0)


def test_the_browsers_own_print_gives_the_cards_on_white_in_the_dark_theme(open_tab, site):
    tab = open_tab(site, color_scheme="dark").go("print")
    tab.page.locator(".sheets section").first.wait_for(state="attached", timeout=60_000)
    with pdfplumber.open(io.BytesIO(tab.page.pdf(format="A4", print_background=True))) as pdf:
        assert "Bee" in "".join(page.extract_text() for page in pdf.pages)
        last = pdf.pages[-1].to_image().original
        assert last.getpixel((2, 2)) == last.getpixel((300, 700)) == (255, 255, 255)


AN_IPAD = (
    "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15"
)


@pytest.mark.parametrize(("user_agent", "trampolines"), [(None, 1), (AN_IPAD, 0)])
def test_apples_engine_starts_python_without_wasm_gc(open_tab, site, user_agent, trampolines):
    spy = """self.trampolines = 0;
        WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(real, values) {
            const made = new real(...values);
            if (made.exports.trampoline_call) self.trampolines++;
            return made;
        } });"""
    prepend(site.app / WORKER, spy)
    tab = shared_game(open_tab(site, user_agent=user_agent, service_workers="block"))
    play_one(tab)
    assert tab.page.workers[0].evaluate("trampolines") == trampolines
