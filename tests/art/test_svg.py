import re
from xml.etree import ElementTree

import pytest
from PIL import ImageFont

from piramides import STANDARD_DECK, Card, Game, art
from piramides.art.card_face import NAME_BOX
from piramides.art.font import font_folder
from piramides.art.palette import STANDARD
from piramides.art.picture import has_picture, picture


@pytest.mark.parametrize("card", STANDARD_DECK, ids=str)
def test_each_card_has_a_picture_in_its_figures_colours(card):
    inks = set(re.findall(r"#\w{6}", picture(card.id).replace("#2b2b36", STANDARD["black"].face)))
    for paint in (STANDARD[piece.colour] for piece in card.figure):
        assert inks & {paint.face, paint.shade}
    assert card.name("es") in "".join(ElementTree.fromstring(art.svg(card, "es")).itertext())


def test_a_picture_needs_both_the_id_and_the_figure():
    assert has_picture(Card.new("bee", "red", ["y3", "k3", "y2"]))
    assert not has_picture(Card.new("bee", "yellow", ["y3", "k3", "y1"]))
    assert not has_picture(Card.new("wasp", "yellow", ["y3", "k3", "y2"]))


def test_a_name_stays_text():
    drawing = art.svg(Card.new("a", "red", ["r3", "r2", "r1"], "<script>&\x00\uffff"))
    assert "".join(ElementTree.fromstring(drawing).itertext()) == "<script>&\ufffd\ufffd"


def test_a_view_shows_its_own_hand_only_and_a_whole_game_is_refused():
    game = Game.new(seed=7).play("r1-g3")
    names = list(ElementTree.fromstring(art.svg(game.view(0))._repr_svg_()).itertext())
    assert names == [card.name() for card in game.hands[0]]
    with pytest.raises(TypeError, match=r"game\.view"):
        art.svg(game)


@pytest.mark.parametrize("name", ["Mamma Mammoth", "WWW MMM WWW MMM", "W" * 80])
def test_a_long_name_stays_between_the_badges(name):
    drawing = ElementTree.fromstring(art.svg(Card.new("a", "red", ["r3", "r2", "r1"], name)))
    font = ImageFont.truetype(font_folder() / "DejaVuSans-Bold.ttf", 1000)
    lines = drawing.iterfind(".//{*}text")
    widths = [font.getlength(line.text) * int(line.get("font-size")) / 1000 for line in lines]
    assert NAME_BOX[2] / 2 < max(widths) <= NAME_BOX[2]
