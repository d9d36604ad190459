import pytest
from hypothesis import given
from hypothesis import strategies as st

from piramides import Player, Words
from piramides.formats import clean_name, display_names, distinct_names, visible_name


def shown(*names):
    return display_names([Player(name) for name in names], Words())


@given(
    st.lists(st.sampled_from(["", "Player", "Player 1", "A", "A 1", "A 2", "A 1 1"]), max_size=5)
)
def test_shown_names_all_differ(names):
    assert len(set(shown(*names))) == len(names)


def test_only_names_that_look_alike_are_numbered():
    assert shown("Ana", "Luis", "Ana") == ["Ana 1", "Luis", "Ana 2"]
    assert shown("Ana", "Ana\u200b") == ["Ana 1", "Ana\u200b 2"]


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\ufe0f\u200d", "\xad" * 50])
def test_an_invisible_name_is_no_name(name):
    assert clean_name(name) == visible_name(name) == ""
    assert shown(name, "Ana") == ["Player", "Ana"]


@pytest.mark.parametrize("name", ["👩\u200d👩\u200d👧", "❤\ufe0f", "山", "Jiří"])
def test_a_visible_name_is_kept_whole(name):
    assert clean_name(name) == visible_name(name) == shown(name)[0] == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "ana"),
        ("Eva", "E\u200bva"),
        ("Eva", "Eva\U000e0100"),
        ("José", "JOSE\u034f\u0301"),
        ("Strauß", "STRAUSS"),
        ("Ana", "\uff21\uff4e\uff41"),
        ("Ana Paz", "Ana\xa0 Paz"),
        ("Ana Paz", "Ana\u3164Paz"),
    ],
)
def test_case_width_spacing_and_invisible_characters_do_not_tell_names_apart(one, other):
    assert distinct_names([one, other]) == shown(one, other) == [f"{one} 1", f"{other} 2"]


def test_accents_and_spaces_between_words_tell_names_apart():
    names = ["Peña", "Pena", "Jo Ann", "Joann"]
    assert distinct_names(names) == names


def test_no_name_looks_like_a_reserved_word():
    assert distinct_names(["TÚ", "Eva"], iter(["Tú", "Tú 1"])) == ["TÚ 2", "Eva"]


@given(st.lists(st.text("aA 12\u200b\u3164", max_size=3), max_size=5))
def test_names_that_were_made_distinct_need_no_more_numbers(names):
    once = distinct_names(names, ["a"])
    assert distinct_names(once, ["a"]) == once
