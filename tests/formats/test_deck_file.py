from pathlib import Path

import pytest

from piramides import STANDARD_DECK, FormatError, load_deck
from piramides.formats import parse_deck

SAMPLE = Path(__file__).parents[1] / "data" / "deck-v1.csv"
TEXT = SAMPLE.read_text("utf-8-sig")


def test_a_version_1_deck_opens_whole():
    assert load_deck(SAMPLE) == STANDARD_DECK


def test_every_fault_is_reported_with_its_row():
    text = TEXT.replace("red,y3,b3,r3", "pink,y3,b3,r3").replace("k3,r2,y1", "k1,r2,y1")
    with pytest.raises(FormatError, match=r"(?s)2 faults.*Row 2: “pink”.*Row 4: .*grows upward"):
        parse_deck(text.encode())
