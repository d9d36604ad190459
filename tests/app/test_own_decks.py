import base64
import contextlib
import io
import json
import random
import subprocess
import sys
import zlib
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

from piramides import STANDARD_DECK, Words
from piramides.app import own_decks
from piramides.app.parsing import Unparsed
from piramides.formats import FormatError, deck_link, parse_deck
from piramides.formats.schema import CardJson
from tests.formats.test_deck_file import DECKS
from tests.formats.test_pasted_pictures import RED, paste
from tests.formats.test_pictures import encoded
from tests.formats.test_workbook import edited
from tests.hosting import HUMAN, refusal

LINK = (Path(__file__).parents[1] / "data/deck-link-v1.txt").read_bytes().strip()


def cards(*pictures):
    deck = [CardJson.of(card).model_dump() for card in STANDARD_DECK]
    for card, picture in zip(deck, pictures, strict=False):
        card["picture"] = picture
    return deck


def packed(text):
    return b"1" + base64.urlsafe_b64encode(zlib.compress(text))


def test_an_unfinished_deck_has_each_fault_named_and_its_sound_cards_counted(host):
    def inspect(deck):
        return host.http.post("ui/inspect_a_deck", json={"deck": deck, "rules": {}}).json()

    deck = cards()[:3]
    assert "need at least 9" in inspect(deck)["deck_fault"]
    deck[0]["figure"], deck[1]["figure"] = ["r1", "g3", "b3"], ["r3"]
    report = inspect(deck)
    grows, short = report["card_faults"].values()
    assert ("grows upward" in grows, "not 1" in short) == (True, True)
    assert (sum(report["frames"].values()), sum(report["uses"].values())) == (1, 3)
    assert inspect([*cards(), cards()[0] | {"id": "again"}])["repeats"] == ["again"]
    assert inspect([])["most_players"] == 0


def test_a_link_keeps_our_pictures_and_counts_the_users_images_that_it_drops(host):
    def opened(deck):
        code = host.http.post("ui/link_a_deck", json=deck).json()["code"]
        return host.http.post("ui/open_a_deck_link", content=code).json()

    deck = {"name": "Niños <b>", "cards": cards("whale", "none")}
    assert opened(deck) == deck
    assert opened(deck | {"cards": cards("whale", "own-abc")}) == deck | {"photos_left_out": 1}


def photo(colour):
    return base64.b64encode(encoded(Image.new("RGB", (48, 36), colour), "JPEG")).decode()


def downloaded(deck, images):
    order = json.dumps({"name": "", "cards": deck, "images": images}).encode()
    return own_decks.write(Unparsed(own_decks.DeckWithImages, order), Words()).content


def test_a_download_gives_its_photos_back():
    images = {"own-a": photo("red"), "own-b": photo("blue")}
    data = downloaded(cards("whale", "own-a", "own-lost", "own-b", "own-a"), images)
    read = own_decks.read(data, Words())
    red, blue = images.values()
    assert read.pasted_images == {"pencil": red, "candle": blue, "rooster": red}
    assert [card.picture for card in read.cards[:4]] == ["whale", "", "none", ""]
    assert (parse_deck(data), read.image_files, read.warnings) == (STANDARD_DECK, {}, [])


def test_the_largest_deck_can_have_a_photo_on_every_card():
    deck = [cards("own-a")[0] | {"id": f"c{n}"} for n in range(200)]
    read = own_decks.read(downloaded(deck, {"own-a": photo("red")}), Words())
    assert len(read.pasted_images) == 200


def test_photos_are_pasted_and_found_without_pillow():
    code = f"""
import sys; sys.modules["PIL"] = None
from piramides import Words
from piramides.app import own_decks
images = {{"own-a": "{photo("red")}"}}
import json
from piramides.app.parsing import Unparsed
body = json.dumps(dict(name="", cards={cards("own-a")}, images=images))
deck = Unparsed(own_decks.DeckWithImages, body.encode())
print(own_decks.read(own_decks.write(deck, Words()).content, Words()).pasted_images)
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said == f"{ {'rocket': photo('red')} }\n"


def test_a_download_is_refused_if_it_could_not_be_read_back():
    with pytest.raises(FormatError, match="PNG or JPEG"):
        downloaded(cards("own-a"), {"own-a": "AAAA"})
    large = base64.b64encode(RED + bytes(1 << 20)).decode()
    with pytest.raises(FormatError, match="Its pictures make"):
        downloaded(cards(*["own-a"] * 17), {"own-a": large})


def test_copies_share_a_pasted_picture_up_to_a_limit():
    def read(image):
        rows = [
            ["id", "frame", "bottom", "middle", "top", "qty"],
            ["a", "red", "r3", "r2", "r1", 40],
        ]
        return own_decks.read(edited(lambda sheet: paste(sheet, "H2", image), rows), Words())

    assert len(read(RED).pasted_images) == 40
    with pytest.raises(FormatError, match="once for each card"):
        read(RED + bytes(1 << 20))


def test_an_upload_warns_of_renamed_cards_unless_their_pictures_are_removed():
    kept, removed = (
        own_decks.read((DECKS / name).read_bytes(), Words())
        for name in ("family.xlsx", "family-no-pictures.xlsx")
    )
    [warning] = kept.warnings
    assert "Grandma, Grandpa" in warning
    assert "picture" not in kept.cards[0].model_dump()
    assert (removed.cards[0].picture, removed.warnings) == ("none", [])


def test_a_room_shows_a_chosen_picture_and_ignores_what_is_not_an_id(host):
    room = host.room(HUMAN, HUMAN, deck=cards("whale", "none", '"><script>', True))
    host.restart()
    faces = room.do("get_the_deck").json()
    assert [one["picture_id"] for one in faces[:4]] == [
        "whale",
        None,
        *(c.id for c in STANDARD_DECK[2:4]),
    ]


def test_the_first_version_of_a_link_opens_even_with_a_full_stop_after_it():
    for code in (LINK, LINK + b"."):
        deck = deck_link.unpack(code)
        assert (deck.name, len(deck.cards), deck.cards[1].picture) == ("Mis gatos", 9, "whale")


def test_a_link_that_is_cut_or_changed_anywhere_never_gives_another_deck():
    whole = deck_link.unpack(LINK)
    for at in range(len(LINK)):
        with pytest.raises(FormatError, match="damaged"):
            deck_link.unpack(LINK[:at])
        other = b"A" if LINK[at] != ord("A") else b"B"
        # A few of the bits are only padding.
        with contextlib.suppress(FormatError):
            assert deck_link.unpack(LINK[:at] + other + LINK[at + 1 :]) == whole


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (b"1" + b"A" * 8000, "too long"),
        (packed(b" " * 1_000_000), "too long"),
        (packed(b'{"name": "", "cards": []}'), "damaged"),
        (b"2" + LINK[1:], "newer version"),
    ],
    ids=["long", "bomb", "no cards", "newer"],
)
def test_an_unusable_link_says_why(code, cause):
    with pytest.raises(FormatError, match=cause):
        deck_link.unpack(code)


def test_a_deck_too_large_for_a_link_says_so(host):
    rng = random.Random(1)
    deck = [cards()[0] | {"id": f"c{n}", "name": rng.randbytes(40).hex()} for n in range(200)]
    reply = host.http.post("ui/link_a_deck", json={"name": "", "cards": deck})
    assert refusal(reply) == (422, "deck_too_large_to_link")


def test_an_order_prints_its_images_and_refuses_an_unscaled_one(host):
    def order(side):
        file = io.BytesIO()
        Image.effect_noise((300, 300), 50).resize((side, side), 0).save(file, "JPEG", quality=30)
        images = {"own-a": base64.b64encode(file.getvalue()).decode()}
        return host.http.post(
            "ui/print_and_play", json={"deck": cards("own-a")[:9], "images": images}
        )

    with pdfplumber.open(io.BytesIO(order(300).content)) as pdf:
        assert [image["srcsize"] for image in pdf.pages[0].images] == [(300, 300)]
    assert "too many pixels" in order(1100).json()["message"]
