from pathlib import Path

import pdfplumber
import pytest

from tests.web.tabs import PHONE, play_to_the_end

pytestmark = pytest.mark.slow

NAME = "<i>Papoušek</i>"


def upload(tab, text):
    Path("mine.csv").write_text(text, "utf-8")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose a CSV file")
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
    tab.page.get_by_label("For small children").check()
    tab.page.get_by_text("Your own deck").click()
    upload(tab, own_deck().replace("verde", "rosa"))
    tab.sees("Row 9: “rosa” is not a colour")
    upload(tab, own_deck())
    tab.sees("nobody can win with four different colours")
    tab.press("Start")
    tab.sees(f"{NAME} 0")
    play_to_the_end({0: tab})
    with tab.page.expect_download() as download:
        tab.press("Download")
    download.value.save_as("game.json")
    Path("mine.csv").unlink()
    assert f"scores a goal: {NAME}" in run("replay", "game.json").prose


def test_the_page_downloads_a_pdf_of_an_uploaded_deck(open_tab, host):
    tab = open_tab(host, locale="en-US").go()
    tab.press("Print and play")
    tab.page.get_by_text("Your own deck").click()
    upload(tab, own_deck())
    tab.sees("10 cards")
    with tab.page.expect_download() as download:
        tab.press("Download the PDF")
    with pdfplumber.open(download.value.path()) as pdf:
        assert (pdf.pages[0].width, pdf.pages[0].extract_text().count(NAME)) == (612, 9)
