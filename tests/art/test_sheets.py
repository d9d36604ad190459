"""The PDF, read back."""

import io
import math
import sys
from collections import Counter
from functools import cache
from itertools import pairwise

import pdfplumber
import pytest

from piramides import STANDARD_DECK, Card, Colour, Rules
from piramides.art.sheets.booklet import booklet
from piramides.art.sheets.edition import Edition
from piramides.rules import Deck

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def pages(**options):
    return pdfplumber.open(io.BytesIO(booklet(Edition(**options)).pdf)).pages


@cache
def duplex(paper):
    return pages(paper=paper, backs=True, language="es")


def boxes(page, width, height):
    """The centre of each shape of that size, in millimetres."""
    return sorted(
        (
            round((shape["x0"] + shape["x1"]) / 2 / MM, 1),
            round((shape["top"] + shape["bottom"]) / 2 / MM, 1),
        )
        for shape in page.rects + page.curves
        if abs(shape["width"] / MM - width) < 0.2 and abs(shape["height"] / MM - height) < 0.2
    )


def fills(page):
    shapes = page.rects + page.curves
    colours = (shape["non_stroking_color"] for shape in shapes if shape["fill"])
    colours = (colour for colour in colours if isinstance(colour, tuple))  # Greys are one number.
    return {"#" + bytes(round(255 * level) for level in colour).hex() for colour in colours}


@pytest.mark.parametrize("paper", PAPERS)
def test_pages_have_their_size_are_vector_and_keep_to_printable_margins(paper):
    for page in duplex(paper):
        assert (page.width / MM, page.height / MM) == pytest.approx(PAPERS[paper], abs=0.1)
        assert page.images == []
        for shape in page.rects + page.curves + page.lines + page.chars:
            gaps = (
                shape["x0"],
                shape["top"],
                page.width - shape["x1"],
                page.height - shape["bottom"],
            )
            assert min(gaps) / MM > 6.3


@pytest.mark.parametrize("paper", PAPERS)
def test_every_card_is_printed_once_at_poker_size_beside_a_true_ruler(paper):
    fronts = duplex(paper)[0:8:2]
    assert [len(boxes(page, 63, 88)) for page in fronts] == [9, 9, 9, 3]
    words = Counter(word["text"] for page in duplex(paper) for word in page.extract_words())
    assert {words[card.name("es")] for card in STANDARD_DECK} == {1}
    assert (words["Ganas"] - 1, fronts[3].extract_text().count("El bloqueo")) == (5, 1)
    for page in fronts:
        assert 50 in [round((line["width"] + line["height"]) / MM, 2) for line in page.lines]


@pytest.mark.parametrize("paper", PAPERS)
def test_backs_mirror_their_fronts(paper):
    front, back = pages(paper=paper, backs=True, deck=Deck(STANDARD_DECK[:13]))[2:4]
    mirrored = sorted((PAPERS[paper][0] - x, y) for x, y in boxes(front, 63, 88))
    assert len(mirrored) == 4
    for centre, wanted in zip(boxes(back, 51, 76), mirrored, strict=True):
        assert centre == pytest.approx(wanted, abs=0.2)


def test_the_rules_fit_one_page_with_the_credits():
    text = duplex("letter")[8].extract_text()
    assert all(part in text for part in ("1. Preparación", "6. Ganar", "Divecký", "Looney"))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("rules", [Rules(), Rules("standing", "unit", start="loose", rounds=200)])
def test_the_rules_in_force_are_legible_on_the_shorter_paper(language, rules):
    deck = Deck(STANDARD_DECK[:9])
    page = pages(deck=deck, rules=rules, language=language, paper="letter", pyramids="none")[-1]
    footer = max(line["top"] for line in page.lines)
    assert min(letter["size"] for letter in page.chars if letter["top"] < footer) > 8.4
    assert not [letter for letter in page.chars if letter["top"] < footer < letter["bottom"]]
    assert {round(letter["size"]) for letter in page.chars if letter["top"] > footer} == {7}
    has_nests = any(word in page.extract_text() for word in ("nests", "nidos"))
    assert has_nests == (rules.start == "nests")


@pytest.mark.parametrize(("size", "scale"), [("normal", 1), ("double", 2)])
def test_paper_pyramids_fold_to_the_real_sizes(size, scale):
    nets = [
        shape["pts"] for page in pages(pyramids=size)[5:] for shape in page.curves if shape["fill"]
    ]
    found = Counter()
    for apex, *corners in (net[:6] for net in nets if len(net) >= 6):
        bases = {round(math.dist(*side) / MM / scale, 1) for side in pairwise(corners)}
        edges = {round(math.dist(apex, corner) / MM / scale, 1) for corner in corners}
        if len(bases) == len(edges) == 1 and min(bases) > 10:
            edge = math.dist(apex, corners[0]) / MM / scale
            found[min(bases), round(math.sqrt(edge**2 - min(bases) ** 2 / 2), 1)] += 1
    assert found == {(14.3, 25.4): 5, (19.8, 34.9): 5, (25.4, 44.5): 5}


def test_names_stay_text_and_fit_their_card():
    names = ["Papoušek", "<b>**=1+1**", "W" * 80, "a very long name " * 4]
    own = [Card.new(f"c{n}", "red", ["r3", "r2", "r1"], name) for n, name in enumerate(names)]
    page = pages(deck=Deck([*own, *STANDARD_DECK[:5]]))[0]
    for name, (x, y) in zip(
        names, sorted(boxes(page, 63, 88), key=lambda at: at[::-1]), strict=False
    ):
        heading = page.within_bbox(((x - 19) * MM, (y - 41) * MM, (x + 19) * MM, (y - 24) * MM))
        assert "".join(letter["text"] for letter in heading.chars).replace(" ", "") == name.replace(
            " ", ""
        )


def printed_name(name):
    """The lines of a card's name, as printed."""
    deck = Deck([Card.new("a", "red", ["r3", "r2", "r1"], name), *STANDARD_DECK[:8]])
    page = pages(deck=deck, pyramids="none")[0]
    x, y = boxes(page, 63, 88)[0]
    heading = page.within_bbox(((x - 19) * MM, (y - 41) * MM, (x + 19) * MM, (y - 24) * MM))
    return heading.extract_text().splitlines()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("a{nb}", ["a{nb}"]),
        ("__a__", ["__a__"]),
        ("El hipo\N{SOFT HYPHEN}pótamo", ["El", "hipo\N{SOFT HYPHEN}pótamo"]),
        ("Otorrinolaringólogo", ["Otorrinolaringólogo"]),
    ],
)
def test_a_name_is_printed_as_typed_and_shrinks_before_a_word_breaks(name, lines):
    assert printed_name(name) == lines


def test_a_letter_that_the_font_lacks_is_reported():
    deck = Deck([Card.new("a", "red", ["r3", "r2", "r1"], "山"), *STANDARD_DECK[:8]])
    assert booklet(Edition(deck, pyramids="none")).missing_letters == ["山"]


def test_recolouring_changes_pyramids_and_frames_but_not_pictures():
    printed = pages(recolouring={Colour.RED: "purple"})
    assert {"#8546b8", "#e0403f"} <= fills(printed[0])
    assert "#e0403f" not in fills(printed[-1])


def test_saving_ink_uses_under_half_as_much():
    def ink(**options):
        grey = (
            pages(pyramids="none", **options)[0].to_image(100, antialias=True).original.convert("L")
        )
        return sum((255 - level) * count for level, count in enumerate(grey.histogram()))

    assert ink(save_ink=True) < ink() / 2


@pytest.mark.parametrize(
    ("colours", "cause"),
    [("red=pink", "“pink” is not a colour"), ("red=azul", "both be blue"), ("red", "takes pairs")],
)
def test_a_bad_recolouring_is_explained(run, colours, cause):
    assert cause in run("print", "a.pdf", "--colours", colours).err


def test_a_right_to_left_name_starts_at_the_right():
    deck = Deck([Card.new("a", "red", ["r3", "r2", "r1"], "חתול"), *STANDARD_DECK[:8]])
    letters = [one for one in pages(deck=deck, pyramids="none")[0].chars if one["text"] in "חתול"]
    assert "".join(one["text"] for one in sorted(letters, key=lambda one: -one["x0"])) == "חתול"


def test_without_harfbuzz_a_right_to_left_name_is_reported_and_not_printed_backwards(monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    deck = Deck([Card.new("a", "red", ["r3", "r2", "r1"], "חתול"), *STANDARD_DECK[:8]])
    assert booklet(Edition(deck, pyramids="none")).missing_letters == sorted("חתול")
    assert "□□□□" in pages(deck=deck, pyramids="none")[0].extract_text()


def test_a_deck_that_fills_its_pages_still_gets_a_lock_marker_and_the_rules_name_each_pip():
    _, marker, rules = pages(
        deck=Deck(STANDARD_DECK[:9]), pyramids="none", recolouring={Colour.RED: "clear"}
    )
    assert "Put this beside" in marker.extract_text()
    assert "clear yellow green blue black" in rules.extract_text()


def test_black_white_and_clear_differ_when_saving_ink():
    palette = Edition(
        save_ink=True, recolouring={Colour.RED: "white", Colour.BLUE: "clear"}
    ).palette
    black, white, clear = (palette[colour] for colour in (Colour.BLACK, Colour.RED, Colour.BLUE))
    assert max(bytes.fromhex(black.face[1:])) < 190
    assert (white.face, white.shade) == ("#ffffff", "#ffffff")
    assert clear.shade != white.shade
    assert clear.edge != white.edge


@pytest.mark.parametrize("name", ["Wolfgang Amadeus Mozart", "W" * 80, "Jjjj" * 9, "קומקום " * 5])
def test_no_letter_of_a_long_name_touches_a_badge(name):
    deck = Deck([Card.new("a", "red", ["r3", "r2", "r1"], name), *STANDARD_DECK[:8]])
    page = pages(deck=deck, pyramids="none")[0]
    x, y = boxes(page, 63, 88)[0]
    top = page.within_bbox(((x - 31) * MM, (y - 44) * MM, (x + 31) * MM, (y - 24) * MM))
    (left, _), (right, _) = boxes(top, 7.2, 7.2)
    assert min(letter["x0"] for letter in top.chars) / MM > left + 3.6
    assert max(letter["x1"] for letter in top.chars) / MM < right - 3.6
