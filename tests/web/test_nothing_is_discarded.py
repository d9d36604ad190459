"""Restores, uploads and edits keep what a person made, and say what they did."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN
from tests.web.tabs import PHONE, Tab

pytestmark = pytest.mark.slow

DECKS = Path(__file__).parents[1] / "data" / "decks"


def backup(tab):
    with tab.go("backup").page.expect_download() as download:
        tab.press("Save everything")
    return download.value.path()


def restore(tab, file, *report):
    tab.go("backup").choose_files("Restore from a file", file)
    for line in report:
        tab.sees(line)


def upload(tab, *names):
    tab.go("decks").choose_files("Choose a file", *(DECKS / name for name in names))
    tab.page.locator("#announcer", has_text=f"{names[0]} is kept").wait_for(state="attached")
    tab.page.evaluate("document.getElementById('announcer').replaceChildren()")


def decks(tab):
    """Those in use, oldest first."""
    kept = (deck for deck in tab.stored("decks") if not deck.get("removedAt"))
    return sorted(kept, key=lambda deck: deck["addedAt"])


def photos(deck):
    return sum(card["picture"].startswith("own-") for card in deck["cards"])


def tap(tab, *keys):
    for key in keys:
        tab.touch(tab.page.locator(f'dialog .swatch[data-key="{key}"]'))


def test_a_deck_that_was_edited_elsewhere_or_lost_a_card_arrives_beside_ours(open_tab, host):
    a, b = open_tab(host).go("decks"), open_tab(host)
    a.press("Copy the standard deck")
    a.sees("30 cards")
    restore(b, backup(a), "The deck “My deck” was added.")
    b.go("decks").press("Open", "Bee", "Remove the card")
    b.sees("29 cards")
    restore(a, edited := backup(b), "“My deck” differs from the one here, so both are kept")
    restore(a, edited, "Everything in that file is already here")
    restore(b, backup(a), "both are kept")
    assert [[len(deck["cards"]) for deck in decks(tab)] for tab in (a, b)] == [[30, 29], [29, 30]]
    a.go("decks").sees("My deck (2)")


def test_a_game_that_ends_differently_on_two_devices_counts_twice(open_tab, site):
    a, b = open_tab(site).start_room(HUMAN, BOT), open_tab(site)
    restore(b, backup(a), "1 game was added")
    for tab, move in ((a, "g3-t"), (b, "r3-t")):
        tab.go().resume()
        tab.page.locator(".board.active").wait_for()
        tab.play(next(str(one) for one in tab.game.legal_moves() if str(one) in (move, "b3-t")))
        tab.press("Menu", "Resign")
        tab.sees("counts as a loss")
        if tab is b:
            b.press("Resign")
            b.sees("You resigned")
    a.press("Cancel")
    restore(a, backup(b), "both copies are kept", "1 result against a rival")
    a.has_record("Lana", 0, 1)
    expect(a.go("more").page.locator(".games li")).to_have_count(2)
    a.press("Resume", "Menu", "Delete the game", "Delete the game")
    a.page.wait_for_url("**/#/")
    a.has_record("Lana", 0, 2)
    a.go("more").press("Finished")
    a.sees("You resigned")


def test_a_file_with_a_damaged_deck_is_not_called_restored(tab):
    tab.go("decks").press("Copy the standard deck")
    tab.sees("30 cards")
    content = json.loads(backup(tab).read_text("utf-8"))
    content["decks"][0]["cards"][0]["figure"] = ["z9"]
    Path("edited.json").write_text(json.dumps(content), "utf-8-sig")
    restore(tab, "edited.json", "Restored only in part", "1 thing in the file is damaged")


def test_a_second_upload_keeps_the_first_ones_photos_and_replaces_only_if_asked(tab):
    upload(tab, "pets.xlsx", "cat.png")
    upload(tab, "pets.xlsx", "dog.jpg")
    assert [*map(photos, decks(tab))] == [1, 2]
    tab.press("Replace the earlier one")
    expect(tab.page.locator('main use[href^="#picture-own-"]')).to_have_count(2)
    upload(tab, "holiday.xlsx")
    assert [(deck["name"], photos(deck)) for deck in decks(tab)] == [("pets", 2), ("holiday", 0)]
    tab.go("decks").press("Bring it back")
    expect(tab.page.locator(".removed")).to_have_count(0)
    assert len(decks(tab)) == 3


def test_a_file_that_says_none_gets_no_picture_and_a_renamed_card_gets_its_warning(tab):
    tab.go("decks").choose_files("Choose a file", DECKS / "family.xlsx")
    tab.sees("keep the pictures of standard cards")
    upload(tab, "family-no-pictures.xlsx")
    first, second = ([card["picture"] for card in deck["cards"]] for deck in decks(tab))
    assert "none" not in first
    assert "none" in second


def test_a_pasted_picture_survives_an_upload_and_a_download(open_tab, either_host):
    tab = open_tab(either_host)
    upload(tab, "pasted-image.xlsx")
    with tab.go(f"deck/{decks(tab)[0]['id']}").page.expect_download() as download:
        tab.press("Download")
    download.value.save_as("sent.xlsx")
    tab.go("decks").choose_files("Choose a file", "sent.xlsx")
    tab.page.locator("#announcer", has_text="sent.xlsx is kept").wait_for(state="attached")
    assert [*map(photos, decks(tab))] == [1, 1]


def test_two_tabs_edit_one_deck_and_each_follows_the_other(open_tab, host):
    one = open_tab(host).go("decks")
    one.press("Empty deck", "Add a card")
    other = Tab(one.page.context.new_page(), host).go(f"deck/{decks(one)[0]['id']}")
    other.press("Add a card")
    for tab, name in ((one, "Gato"), (other, "Perro")):
        tab.page.locator("dialog input").fill(name)
        expect(one.page.locator(".workbench .card").last).to_contain_text(name)
    other.press("Done", "Gato")
    one.page.locator("dialog input").fill("León")
    tap(other, "black")
    expect(one.page.locator(".preview .card.black")).to_contain_text("León")
    expect(other.page.locator(".workbench .card")).to_contain_text(["León", "Perro"])


def test_a_finished_figure_outlives_a_stray_tap_and_every_change_can_be_undone(open_tab, host):
    tab = open_tab(host, PHONE).go("decks")
    tab.press("Copy the standard deck", "Bee")
    before = decks(tab)[0]["cards"]
    tap(tab, "r3")
    tab.press("Done")
    assert decks(tab)[0]["cards"] == before
    tab.press("Bee")
    tap(tab, "r3", "g3", "b1")
    tab.page.locator("dialog input").press_sequentially("Wasp")
    tab.press("Remove the card")
    tab.sees("29 cards")
    for _ in range(3):
        tab.press("Undo")
        expect(tab.page.locator('[aria-busy="true"]')).to_have_count(0)
    assert decks(tab)[0]["cards"] == before
    expect(tab.control("Undo")).to_be_disabled()


def test_a_removed_deck_and_its_photos_are_erased_after_thirty_days(tab):
    upload(tab, "pets.xlsx", "cat.png", "dog.jpg")
    tab.go(f"deck/{decks(tab)[0]['id']}").press("Remove the deck")
    for days, left in ((29, 1), (2, 0)):
        tab.go("rules").advance(days * 24 * 60 * 60)
        expect(tab.go("decks").page.locator(".removed li")).to_have_count(left)
        assert len(tab.stored("images")) == 2 * left
