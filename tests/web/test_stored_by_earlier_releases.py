import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_the_browsers_storage_keeps_its_games_and_preferences(serve, open_tab, version):
    with closing(sqlite3.connect("rooms.sqlite")) as connection:
        connection.executescript((DATA / "rooms-v1.sql").read_text("utf-8"))
    stored = json.loads((DATA / f"browser-storage-v{version}.json").read_text("utf-8"))
    tab = open_tab(serve()).go()
    tab.page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    tab.page.reload()
    tab.go("more")
    expect(tab.page.locator('html[data-theme="dark"][lang="es"] [data-key="muted"]')).to_have_text(
        "Activar sonido"
    )
    expect(tab.page.locator(".games li")).to_have_count(2)
    tab.page.locator(".games li", has_text="Begoña").get_by_role("link").click()
    tab.sees("¡Has ganado!")
    tab.sees("El primer objetivo")
    expect(tab.go("new").page.locator(".seat-row input")).to_have_value("Begoña")
    if version >= 2:
        expect(tab.page.locator('[data-key="short"]')).to_be_checked()
    if version >= 3:
        tab.go().sees("Jugar contra Miga")
        expect(tab.go("puzzles").page.locator(".puzzle-grid .earned")).to_have_count(3)
    if version >= 4:
        tab.go("deck/k3x9").sees("Gato 9")


def test_a_backup_keeps_its_deck_and_its_image(tab):
    with tab.go("backup").page.expect_file_chooser() as chooser:
        tab.press("Restore from a file")
    chooser.value.set_files(DATA / "backup-v1-with-a-deck.json")
    tab.sees("Restored")
    tab.go("deck/k3x9").sees("9 cards, for up to 2 players")
    expect(tab.page.locator('main use[href="#picture-own-1a2b3c"]')).to_have_count(1)


FILL_THE_BROWSER = """async ({ localStorage: items, databases }) => {
    Object.assign(localStorage, items);
    for (const { name, version, stores } of databases) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => stores.forEach(({ name, keyPath, records }) => {
            const store = request.result.createObjectStore(name, { keyPath });
            records.forEach((record) => store.put(record));
        });
        await new Promise((done) => (request.onsuccess = done));
        request.result.close();
    }
}"""


@pytest.mark.parametrize(
    "sample",
    ["browser-storage-v4-offline", "browser-storage-v5", "backup-v1-whole", "backup-v2"],
)
def test_all_that_the_offline_edition_stored_opens_whole(open_tab, site, sample):
    """Each sample is of the same browser: a won game, one in play, a puzzle and a deck's photo."""
    tab, file = open_tab(site), DATA / f"{sample}.json"
    if sample.startswith("backup"):
        tab.go("backup").choose_files("Restore from a file", file)
        tab.sees("Restored.")
    else:
        tab.expected_errors = ["404"]  # A text file names no icon, so the browser guesses one.
        tab.page.goto(f"{site.url}licences.txt")
        tab.page.evaluate(FILL_THE_BROWSER, json.loads(file.read_text("utf-8")))
    won = tab.go("more").page.locator(".games li", has_text="You won")
    expect(won).to_contain_text("Begoña (1)", timeout=90_000)  # Python has to start.
    tab.has_record("Lana", 1, 2)
    tab.go().sees("Play against Miga")
    tab.resume()
    tab.at_turn(2)
    tab.play("k3-t")
    expect(tab.go("puzzles").page.locator(".puzzle-grid .earned")).to_have_count(3)
    expect(tab.go("new").page.locator('[data-key="four_colours"]')).to_be_checked()
    tab.go("decks").press("Open")
    expect(tab.page.locator('main use[href^="#picture-own-"]')).to_have_count(1)
    left = tab.page.evaluate("Object.keys(localStorage).join()")
    assert not re.search("rooms|told|progress|deck:", left)
