import io
import json
from pathlib import Path

import pdfplumber
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from piramides import STANDARD_DECK
from piramides.formats import deck_csv
from tests.static_hosting import StaticHost
from tests.web.tabs import PHONE

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"


def tap(tab, *keys):
    for key in keys:
        tab.touch(tab.page.locator(f'dialog .swatch[data-key="{key}"]'))


def own_images(tab, within="main"):
    return tab.page.locator(f'{within} use[href^="#picture-own-"]')


def make_a_deck_with_two_images(tab):
    """The photo lies on its side, as a camera stores it."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (2400, 1200), "orange").save("photo.jpg", exif=exif)
    Image.new("RGBA", (90, 60), "purple").save("drawing.png")
    tab.go().press("Your decks", "Empty deck", "Add a card")
    for card, file in zip(
        STANDARD_DECK[::3], ["photo.jpg", "drawing.png", *[None] * 8], strict=True
    ):
        tap(tab, *card.figure, card.frame)
        if file:
            tab.page.locator("dialog input").fill(f"<b>{file}")
            tab.press("Picture")
            tab.choose_files("My own image", file)
            expect(own_images(tab, ".preview")).to_have_count(1)
        tab.press("New card")
    tab.press("Done")
    tab.sees("10 cards, for up to 2 players")


def printed(tab):
    """The PDF that the server makes or, offline, that the browser prints."""
    if isinstance(tab.host, StaticHost):
        tab.page.evaluate("() => { window.print = () => (window.hasPrinted = true); }")
        tab.press("Print this deck")
        tab.page.wait_for_function("() => window.hasPrinted")
        return io.BytesIO(tab.page.pdf(format="A4"))
    with tab.page.expect_download() as download:
        tab.press("Download the PDF")
    return download.value.path()


def test_a_deck_with_two_images_is_kept_played_printed_and_sent(open_tab, either_host):
    tab = open_tab(either_host, PHONE, by="touch")
    make_a_deck_with_two_images(tab)
    editor = tab.page.url
    tab.page.reload()
    expect(own_images(tab)).to_have_count(2)

    tab.press("Play")
    tab.sees("Your own deck: My deck")
    tab.press("Start")
    tab.page.locator(".board.active").wait_for()
    tab.page.reload()
    tab.press("Pile")
    expect(own_images(tab, "dialog")).to_have_count(2)

    tab.page.goto(editor)
    tab.press("Print")
    with pdfplumber.open(printed(tab)) as pdf:
        assert [image["srcsize"] for image in pdf.pages[0].images] == [(240, 480), (90, 60)]
        assert "<b>photo.jpg" in pdf.pages[0].extract_text().replace("\n", "")

    tab.page.goto(editor)
    tab.press("Share")
    link = tab.page.locator("dialog input").input_value()
    tab.sees("A link cannot hold your photos")
    friend = open_tab(either_host, PHONE)
    friend.expected_errors = ["422"]
    friend.page.goto(link[:-9])
    friend.sees("damaged or was cut short")
    friend.page.goto(link)
    friend.sees("2 cards have photos that a link cannot hold")
    friend.press("Keep this deck")
    friend.sees("10 cards, for up to 2 players")
    friend.sees("<b>drawing.png")
    assert not own_images(friend).count()


def test_faults_and_the_balance_follow_each_tap(open_tab, either_host):
    tab = open_tab(either_host, PHONE).go("decks")
    tab.press("Generate a balanced deck")
    tab.sees("30 cards, for up to 5 players")
    expect(tab.page.locator(".counts").first.locator("li")).to_contain_text(["6"] * 5)
    tab.press("Add a card")
    tap(tab, "r1", "g3", "b3")
    expect(tab.page.locator(".next-tap")).to_contain_text("grows upward")
    tab.press("Done", "Play")
    expect(tab.notices()).to_contain_text("1 card needs fixing")
    tab.press("Card 31")
    tap(tab, "r1", "g3", "b3", "r1", "blue")
    tab.press("Done")
    expect(tab.page.locator(".counts").first.locator("li").nth(3)).to_contain_text("7")
    tab.press("Card 31", "Remove the card")
    tab.sees("30 cards")


def test_slips_in_copying_cards_are_caught_and_leave_nothing_behind(open_tab, host):
    tab = open_tab(host, PHONE).go("decks")
    tab.press("Copy the standard deck", "Add a card")
    bottom, middle, top = STANDARD_DECK[0].figure
    tap(tab, bottom, middle)
    expect(tab.control("New card")).to_be_disabled()
    tap(tab, top)
    tab.sees("Another card already has this figure")
    tab.press("Undo", "Undo", "Undo", "Done")
    tab.sees("30 cards")
    tab.go("decks").press("Copy the standard deck")
    tab.sees("30 cards")
    expect(tab.go("decks").page.locator(".list li")).to_have_count(1)


def test_another_file_of_the_same_name_replaces_nothing(tab):
    for size in (12, 9):
        Path("deck.csv").write_bytes(deck_csv(STANDARD_DECK[:size]))
        tab.go("decks").choose_files("Choose a file", "deck.csv")
        tab.sees(f"{size} cards")
    expect(tab.go("decks").page.locator(".list li")).to_contain_text(["9 cards", "12 cards"])


def test_a_file_brings_the_images_chosen_with_it_and_a_backup_keeps_them(open_tab, host):
    tab = open_tab(host).go("decks")
    tab.choose_files("Choose a file", DATA / "deck-v2.csv")
    tab.sees("Missing images: cat.png")
    Path("Cat.png").write_text("not an image")
    tab.choose_files("Choose a file", "Cat.png", DATA / "deck-v2.csv")
    tab.sees("“Cat.png” cannot be used")
    Image.new("RGB", (50, 50), "red").save("Cat.png")
    tab.choose_files("Choose a file", "Cat.png", DATA / "deck-v2.csv")
    tab.press("Replace the earlier one")
    expect(own_images(tab)).to_have_count(1)
    expect(tab.go("decks").page.get_by_role("link", name="Open")).to_have_count(1)
    with tab.page.expect_download() as download:
        tab.go("backup").press("Save everything")
    assert len(json.loads(download.value.path().read_text("utf-8"))["images"]) == 1

    other = open_tab(host).go("backup")
    other.choose_files("Restore from a file", download.value.path())
    other.sees("Restored")
    other.go("decks").press("Open")
    expect(own_images(other)).to_have_count(1)
    other.press("Remove the deck", "Erase it now", "Erase it now")
    expect(other.page.locator(".removed")).to_have_count(0)
    assert other.stored("images") == []
