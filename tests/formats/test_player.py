import pytest
from hypothesis import given
from hypothesis import strategies as st

from piramides import Player, Words
from piramides.formats import clean_name, display_names, visible_name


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
