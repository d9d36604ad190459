import pytest
from playwright.sync_api import expect

from piramides import Rules, Words
from piramides.locales import rulebook
from tests.hosting import BOT, HUMAN

pytestmark = pytest.mark.slow


def assert_shows(book, rules):
    sections = rulebook.in_force(rules)
    for section in sections:
        for part in section.paragraphs:
            text = part.text(rules, Words())
            if part.kind == "ruling":
                label, wording = text.split(": ", 1)
                folded = book.locator("details.ours", has_text=wording)
                expect(folded.locator("summary")).to_have_text(label)
            elif part.name == "end.source" and rules.four_colours:
                expect(book).to_contain_text("three of one colour, four of different colours")
            else:
                expect(book).to_contain_text(text)
    drawn = book.locator("use").evaluate_all("all => all.map((use) => use.getAttribute('href'))")
    assert drawn == [f"#rule-{name}" for section in sections for name in section.pictures]


def test_the_rules_page_gives_the_usual_game_and_then_the_options(tab):
    book = tab.go("rules").page.locator(".rulebook")
    assert_shows(book, Rules())
    expect(book).to_contain_text("Optional house rules")
    expect(book).not_to_contain_text("do not win")


def test_a_game_shows_the_rules_in_force(tab, host):
    changes = {"claim": "standing", "lock": "unit", "four_colours": False, "start": "loose"}
    tab.enter(host.room(HUMAN, BOT, rules=changes)).press("Menu", "Rules")
    book = tab.page.locator(".rulebook")
    assert_shows(book, Rules(**changes))
    expect(book.locator(".house")).to_have_count(4)
    expect(book).not_to_contain_text("also win")
