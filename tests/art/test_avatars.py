from importlib.resources import files
from xml.etree import ElementTree

import pytest

from piramides.art.avatar import AVATARS, BOT_AVATAR, avatar, crown
from piramides.art.sprite import sprite
from piramides.locales import catalogue

FACES = (*AVATARS, BOT_AVATAR)


@pytest.mark.parametrize("name", [*FACES, "crown"])
def test_a_drawing_is_small_and_only_shapes(name):
    source = files("piramides.art").joinpath("avatars", f"{name}.svg").read_text("utf-8")
    root = ElementTree.fromstring(source)
    assert len(source.encode()) < 900
    assert root.get("viewBox") == "0 0 100 100"
    for shape in root:
        assert shape.tag.split("}")[1] in {"circle", "ellipse", "path", "rect"}
        assert not shape.attrib.keys() & {"id", "class", "style"}


def test_each_face_has_a_round_backdrop_in_a_colour_of_its_own():
    backdrops = [ElementTree.fromstring(f"<g>{avatar(name)}</g>")[0] for name in FACES]
    assert {(shape.tag, shape.get("r")) for shape in backdrops} == {("circle", "49")}
    assert len({shape.get("fill") for shape in backdrops}) == len(FACES)


def test_the_sprite_holds_every_face_and_the_crown():
    for name in FACES:
        assert f'<g id="avatar-{name}">{avatar(name)}</g>' in sprite()
    assert f'<g id="crown">{crown()}</g>' in sprite()


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_face_has_a_name_of_its_own(language):
    assert len({catalogue(language)[f"avatar.{name}"] for name in FACES}) == len(FACES)
