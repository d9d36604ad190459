from itertools import product

import pytest

from piramides import Rules, Words
from piramides.art.illustrations import illustrations
from piramides.locales import rulebook
from piramides.rules.house_rules import HOUSE_RULES


def text_of(rules, language="en"):
    parts = (part for section in rulebook.in_force(rules) for part in section.paragraphs)
    return " ".join(part.text(rules, Words(language)) for part in parts)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_game_has_words_and_a_picture_for_each_section(language):
    drawn = illustrations("black").keys()
    for values in product(*(rule.values[:5] for rule in HOUSE_RULES.values())):
        rules = Rules(*values)
        assert (Words(language)("rules.house_rule") in text_of(rules, language)) == (
            rules != Rules()
        )
        for section in rulebook.in_force(rules):
            assert section.paragraphs
            assert section.pictures
            assert set(section.pictures) <= drawn


@pytest.mark.parametrize(
    ("change", "usual", "instead"),
    [
        ({"start": "loose"}, "five nests", "All 15 pyramids start alone"),
        ({"lock": "unit"}, "Every pyramid just moved", "Only the exact pyramid"),
        ({"claim": "standing"}, "Your own move must join", "After you move"),
        ({"four_colours": False}, "colours also win", "Four different colours do not win"),
        ({"goals": 4}, "any five", "Any 4 cards win"),
        ({"goals": 2}, "three cards of one colour", "Any 2 cards win"),
    ],
)
def test_a_house_rule_replaces_what_it_makes_untrue(change, usual, instead):
    assert usual in text_of(Rules())
    assert usual not in text_of(Rules(**change))
    assert f"House rule: {instead}" in text_of(Rules(**change))


def test_four_colours_are_not_said_to_lose_when_any_four_cards_win():
    assert rulebook.house_rules(Rules(four_colours=False, goals=4), Words()) == ["Any 4 cards win."]
