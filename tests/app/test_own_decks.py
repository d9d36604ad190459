import base64
import contextlib
import io
import random
import zlib
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

from piramides import STANDARD_DECK
from piramides.formats import FormatError, deck_link, parse_deck
from piramides.formats.schema import CardJson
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
        return host.http.post("ui/deck/inspect", json={"deck": deck, "rules": {}}).json()

    deck = cards()[:3]
    assert "need at least 9" in inspect(deck)["deck_fault"]
    deck[0]["figure"], deck[1]["figure"] = ["r1", "g3", "b3"], ["r3"]
    report = inspect(deck)
    grows, short = report["card_faults"].values()
    assert ("grows upward" in grows, "not 1" in short) == (True, True)
    assert (sum(report["frames"].values()), sum(report["uses"].values())) == (1, 3)
    assert inspect([*cards(), cards()[0] | {"id": "again"}])["repeats"] == ["again"]
    assert inspect([])["most_players"] == 0


def test_a_link_and_a_download_keep_our_pictures_and_drop_the_users_images(host):
    deck = {"name": "Niños <b>", "cards": cards("whale", "own-abc")}
    code = host.http.post("ui/deck/link", json=deck).json()["code"]
    opened = host.http.post("ui/deck/open-link", content=code).json()
    assert opened == deck | {"cards": cards("whale", "none")}
    written = parse_deck(host.http.post("ui/deck/write", json=deck).content)
    assert (written, written[0].picture, written[1].picture) == (STANDARD_DECK, "whale", "none")


def test_a_room_shows_a_chosen_picture_and_ignores_what_is_not_an_id(host):
    room = host.room(HUMAN, HUMAN, deck=cards("whale", "none", '"><script>', True))
    host.restart()
    faces = room.request("GET", f"ui/rooms/{room.id}/deck").json()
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
    reply = host.http.post("ui/deck/link", json={"name": "", "cards": deck})
    assert refusal(reply) == (422, "deck_too_large_to_link")


def test_an_order_prints_its_images_and_refuses_an_unscaled_one(host):
    def order(side):
        file = io.BytesIO()
        Image.effect_noise((300, 300), 50).resize((side, side), 0).save(file, "JPEG", quality=30)
        images = {"own-a": base64.b64encode(file.getvalue()).decode()}
        return host.http.post("ui/print", json={"deck": cards("own-a")[:9], "images": images})

    with pdfplumber.open(io.BytesIO(order(300).content)) as pdf:
        assert [image["srcsize"] for image in pdf.pages[0].images] == [(300, 300)]
    assert "too many pixels" in order(1100).json()["message"]
