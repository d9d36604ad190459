from pathlib import Path

import pdfplumber
import pytest

from piramides import STANDARD_DECK, load_deck
from tests.hosting import eventually
from tests.web.tabs import PHONE, play_to_the_end

pytestmark = pytest.mark.slow

NAME = "<i>Papoušek</i>"


def upload(tab, text):
    Path("mine.csv").write_text(text, "utf-8")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose a file")
    chooser.value.set_files("mine.csv")


def own_deck():
    figures = [
        f"{a}3;{b}2;{c}1" for a, b, c in zip("rygbk" * 2, "ygbkrgbkry", "bkrygkrygb", strict=True)
    ]
    frames = ["rojo", "verde", "azul"] * 4
    rows = (f"{NAME} {n};{frames[n]};{figure}" for n, figure in enumerate(figures))
    return "\n".join(["nombre;marco;abajo;medio;arriba", *rows])


def test_an_uploaded_deck_is_played_and_its_record_replays_without_the_file(open_tab, host, run):
    tab = open_tab(host, PHONE).go("new")
    tab.expected_errors = ["422"]
    tab.page.get_by_text("Your own deck").click()
    upload(tab, own_deck().replace("verde", "rosa"))
    tab.sees("Row 9: “rosa” is not a colour")
    upload(tab, own_deck())
    tab.sees("nobody can win with four different colours")
    tab.page.get_by_label("For small children").check()
    tab.press("Start")
    tab.sees(f"{NAME} 0")
    play_to_the_end({0: tab})
    with tab.page.expect_download() as download:
        tab.press("Menu", "Download")
    download.value.save_as("game.json")
    Path("mine.csv").unlink()
    assert f"scores a goal: {NAME}" in run("replay", "game.json").prose


def test_the_page_downloads_a_pdf_of_an_uploaded_deck(open_tab, host):
    tab = open_tab(host, locale="en-US").go()
    tab.press("More", "Print and play")
    tab.page.get_by_text("Your own deck").click()
    upload(tab, own_deck())
    tab.sees("10 cards")
    with tab.page.expect_download() as download:
        tab.press("Download the PDF")
    with pdfplumber.open(download.value.path()) as pdf:
        assert (pdf.pages[0].width, pdf.pages[0].extract_text().count(NAME)) == (612, 9)


def test_the_template_is_a_workbook_and_an_upload_shows_its_cards_and_warnings(open_tab, host):
    tab = open_tab(host, PHONE).go("new")
    tab.expected_errors = ["422"]
    tab.page.get_by_text("Your own deck").click()
    with tab.page.expect_download() as download:
        tab.press("Template")
    assert download.value.suggested_filename == "piramides.xlsx"
    assert load_deck(download.value.path()) == STANDARD_DECK
    upload(tab, own_deck().replace("arriba", "arriba;notas"))
    tab.sees("the column “notas” was skipped")
    assert tab.page.locator(".deck-picker .card").count() == 10
    tab.sees("four different colours, since")
    tab.page.get_by_label("Short").check()
    eventually(lambda: not tab.page.get_by_text("four different colours, since").count())
    upload(tab, own_deck().replace("3", "9"))
    tab.sees("the deck is still the earlier mine.")
    assert tab.page.locator(".faults li:visible").count() == 3
    tab.page.evaluate("location.hash = '#/print'")
    tab.sees("Print it at actual size")
    tab.sees("Your own deck: mine")


def test_the_print_page_previews_the_order_and_waits_for_a_slow_upload(open_tab, host):
    tab, held = open_tab(host).go("print"), []
    tab.page.get_by_label("Save ink").check()
    tab.page.locator('.print-samples [fill="#a9a9b1"]').first.wait_for(state="attached")
    tab.page.route("**/ui/read_a_deck?*", lambda route: held.append(route))
    tab.page.get_by_text("Your own deck").click()
    upload(tab, own_deck().replace(NAME, "山"))
    tab.sees("Reading mine.csv")
    with tab.page.expect_download() as download:
        tab.press("Download the PDF")
        held[0].continue_()
    with pdfplumber.open(download.value.path()) as pdf:
        assert pdf.pages[0].extract_text().count("□") == 9
    tab.sees("each becomes a square: 山")
