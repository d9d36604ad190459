import io
import shutil
from pathlib import Path

import pdfplumber
import pytest
from PIL import ExifTags, Image

from piramides import STANDARD_DECK, Game, Player, Record, load_deck
from piramides.art.picture import picture_id
from piramides.formats import FormatError, deck_csv, load_deck_file, parse_deck
from piramides.formats.image_headers import read_header
from piramides.formats.images import LONGEST_SIDE, load_images, scaled_image
from piramides.formats.workbook import deck_workbook
from tests.formats.colour_profiles import LINEAR_GREY, PROPHOTO, press

SAMPLE = Path(__file__).parents[1] / "data/deck-v2.csv"


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def scaled(image, kind="PNG", **options):
    return Image.open(io.BytesIO(scaled_image(encoded(image, kind, **options))))


def deck_naming(picture):
    Path("deck").mkdir(exist_ok=True)
    Path("deck/d.csv").write_text(SAMPLE.read_text().replace("cat.png", picture), "utf-8")
    return "deck/d.csv"


def test_the_picture_column_survives_both_kinds_of_file():
    deck = load_deck(SAMPLE)
    for read in (deck, parse_deck(deck_csv(deck)), parse_deck(deck_workbook(deck))):
        assert [card.picture for card in read[:4]] == ["cat.png", "whale", "none", ""]


def test_none_removes_a_standard_cards_picture():
    text = (
        deck_csv(STANDARD_DECK).decode().replace("top", "top,Imagen").replace("k3,y2", "k3,y2,no")
    )
    deck = parse_deck(text.encode())
    assert (picture_id(deck.card("bee")), picture_id(deck.card("frog"))) == (None, "frog")


def test_a_deck_whose_picture_columns_hold_notes_still_opens():
    text = SAMPLE.read_text().replace("picture", "picture,picture").replace("whale", "ask Ana")
    Path("d.csv").write_text(f"{text},,,,,,,to be drawn\n")
    read = load_deck_file("d.csv")
    assert read.deck == load_deck(SAMPLE)
    assert "“ask Ana”" in str(read.warnings[-1])


def test_a_record_keeps_a_standard_picture_but_not_a_files_name():
    text = Record((Player(), Player()), Game.new(deck=load_deck(SAMPLE))).to_json()
    assert "cat.png" not in text
    assert [card.picture for card in Record.from_json(text).game.deck[:2]] == ["", "whale"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photo_is_scaled_down_and_turned_and_loses_its_camera_data(kind):
    photo, exif = Image.new("RGB", (2000, 1000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1000, 1000))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ana"
    image = scaled(photo, kind, exif=exif)
    assert image.size == (LONGEST_SIDE // 2, LONGEST_SIDE)
    assert image.getpixel((100, 20)) == pytest.approx((255, 0, 0), abs=5)
    assert not image.getexif()


@pytest.mark.parametrize(
    ("mode", "fill", "kind", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("P", "red", "PNG", (255, 0, 0)),
        ("I;16", 0x8080, "PNG", (128, 128, 128)),
        ("CMYK", (255, 0, 0, 0), "JPEG", (0, 255, 255)),
    ],
)
def test_every_kind_of_image_keeps_its_look_on_white(mode, fill, kind, seen):
    image = scaled(Image.new(mode, (16, 16), fill), kind)
    assert image.getpixel((8, 8)) == pytest.approx(seen, abs=5)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: encoded(Image.new("1", (9000, 9000))), "too many pixels"),
        (lambda: bytes(26 * 1024 * 1024), "25 MB"),
        (lambda: encoded(Image.new("RGB", (9, 9)), "GIF"), "PNG or JPEG"),
        (lambda: encoded(Image.linear_gradient("L"))[:200], "PNG or JPEG"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC photo.*Export it as JPEG"),
    ],
    ids=["pixels", "bytes", "gif", "cut short", "heic"],
)
def test_a_bad_image_is_refused_with_its_cause(make, cause):
    with pytest.raises(FormatError, match=cause):
        scaled_image(make())


@pytest.mark.parametrize(
    "name", ["../secret.png", "..\\secret.png", "link.png", "{cwd}/secret.png"]
)
def test_a_deck_cannot_name_an_image_outside_its_folder(name):
    Image.new("RGB", (9, 9)).save("secret.png")
    file = deck_naming(name.format(cwd=Path.cwd()))
    Path("deck/link.png").symlink_to("../secret.png")
    images, [warning] = load_images(load_deck(file), file)
    assert not images
    assert "its own folder" in str(warning)


def test_an_image_is_printed_on_its_card_and_a_missing_one_is_named(run):
    file = deck_naming("Niño 1.JPG")
    assert "“Niño 1.JPG” is left out" in run("deck", "check", file).prose
    assert "“Niño 1.JPG” is left out" in run("print", "a.pdf", "--deck", file).err
    Image.new("RGB", (400, 300), "red").save("a.jpg")
    shutil.move("a.jpg", "deck/Niño 1.JPG")
    assert "left out" not in run("print", "b.pdf", "--deck", file).err
    with pdfplumber.open("b.pdf") as pdf:
        [image], name = pdf.pages[0].images, pdf.pages[0].search("Cat 0")[0]
    assert image["width"] / image["height"] == pytest.approx(4 / 3, abs=0.01)
    assert image["x0"] < name["x0"] < name["x1"] < image["x1"]
    assert name["bottom"] < image["top"] < name["bottom"] + 30


@pytest.mark.parametrize(
    ("mode", "fill", "kind", "profile", "seen"),
    [
        ("RGB", (179, 70, 26), "JPEG", PROPHOTO, (255, 0, 0)),
        ("RGBA", (179, 70, 26, 128), "PNG", PROPHOTO, (255, 127, 127)),
        ("CMYK", (255, 0, 255, 0), "JPEG", press(46, -48, 49), (0, 128, 0)),
        ("L", 128, "JPEG", LINEAR_GREY, (188, 188, 188)),
        ("I;16", 0x8080, "PNG", LINEAR_GREY, (188, 188, 188)),
        ("RGB", (10, 90, 200), "JPEG", b"damaged", (10, 90, 200)),
        ("RGB", (10, 90, 200), "JPEG", LINEAR_GREY, (10, 90, 200)),
    ],
    ids=["ProPhoto", "see-through", "CMYK", "grey", "deep grey", "damaged", "mismatched"],
)
def test_a_colour_profile_is_honoured(mode, fill, kind, profile, seen):
    image = scaled(Image.new(mode, (16, 16), fill), kind, icc_profile=profile)
    assert image.getpixel((8, 8)) == pytest.approx(seen, abs=8)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpegs_size_is_not_that_of_its_thumbnail(progressive):
    thumbnail = encoded(Image.new("RGB", (4, 4)), "JPEG")
    photo = encoded(Image.new("RGB", (30, 20)), "JPEG", comment=thumbnail, progressive=progressive)
    assert read_header(photo) == ("jpeg", 30, 20)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Niño.png", "Nin\u0303o.png"),
        ("fotos\\img.png", "Fotos/IMG.PNG"),
        ("at 9 AM.png", "at 9\u202fAM.png"),
    ],
)
def test_an_image_is_found_by_a_name_that_reads_the_same(typed, stored):
    file = deck_naming(typed)
    Path("deck", stored).parent.mkdir(exist_ok=True)
    Image.new("RGB", (9, 9)).save(Path("deck", stored))
    images, warnings = load_images(load_deck(file), file)
    assert ([*images], warnings) == ([typed], [])


def test_a_heic_file_in_the_picture_column_gets_advice():
    [warning] = load_deck_file(deck_naming("IMG_1.HEIC")).warnings
    assert "“IMG_1.HEIC” is left out. It is a HEIC photo" in str(warning)
