import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_the_browsers_storage_keeps_its_games_and_preferences(serve, open_tab, version):
    with closing(sqlite3.connect("rooms.sqlite")) as connection:
        connection.executescript((DATA / "rooms-v1.sql").read_text("utf-8"))
    stored = json.loads((DATA / f"browser-storage-v{version}.json").read_text("utf-8"))
    tab = open_tab(serve()).go()
    tab.page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    tab.page.reload()
    expect(tab.page.locator('html[data-theme="dark"][lang="es"] [data-key="muted"]')).to_have_text(
        "Activar sonido"
    )
    expect(tab.page.locator(".games li")).to_have_count(2)
    tab.page.locator(".games li", has_text="Begoña").get_by_role("link").click()
    tab.sees("¡Cumples el primer objetivo y ganas!")
    expect(tab.go("new").page.locator(".seat-row input")).to_have_value("Begoña")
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
