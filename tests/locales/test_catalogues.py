import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import piramides
from piramides import Piece, Words
from piramides.app.reference import page_messages
from piramides.bots import deciding, story
from piramides.locales import catalogue, system_language

SOURCE = Path(piramides.__file__).parent


def placeholders(message):
    return {name.lower() for name in re.findall(r"\{(\w+)", message)}


def test_both_languages_have_the_same_messages_and_placeholders():
    english, spanish = catalogue("en"), catalogue("es")
    assert english.keys() == spanish.keys()
    for key in english:
        assert placeholders(english[key]) == placeholders(spanish[key]), key


def test_every_error_code_in_the_source_has_a_message():
    text = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    codes = set(re.findall(r'Error\(\s*"(\w+)"', text))
    known = {key.split(".")[1] for key in catalogue("en") if key.startswith("error.")}
    assert len(codes) > 40
    assert codes <= known


def test_the_page_is_sent_every_message_that_it_names():
    text = "".join(path.read_text("utf-8") for path in (SOURCE / "web").rglob("*.js"))
    quoted = set(re.findall(r'"([\w.]+)"', text)) & catalogue("en").keys()
    named = quoted | set(re.findall(r'\bsay\(\s*"([\w.]+)"', text))
    sent = {key.removesuffix(".one") for key in page_messages("en")}
    assert len(named) > 300
    assert named - sent == set()


def test_what_is_said_of_a_seat_can_be_said_to_the_reader_too():
    sent = page_messages("en")
    whys = get_args(get_type_hints(deciding.DecidingTurn)["why"])
    keys = {f"coach.story.{verdict}" for verdict in get_args(story.Verdict)}
    keys |= {f"coach.decided.{why}" for why in whys}
    keys |= {
        key
        for key, message in sent.items()
        if key.startswith(("coach.", "outcome.", "turn.")) and "name" in placeholders(message)
    }
    assert len(keys) > 40
    assert {form for key in keys for form in (key, f"you.{key}")} - sent.keys() == set()


def test_spanish_agrees_in_gender_and_number():
    words = Words("es")
    assert words("table.pile", count=1) == "Mazo: 1 carta"
    assert words("table.pile", count=0) == "Mazo: 0 cartas"
    assert words("error.locked", piece=Piece.K1).startswith("La negra pequeña")
    assert words("terminal.title", names=["Ana", "Inés"]).endswith("Ana e Inés")


def test_users_text_is_never_a_template_or_a_control_code():
    assert Words()("turn.exchange", name="{name}\x1b") == "{name}\ufffd exchanges a card."


@pytest.mark.parametrize(
    ("locale", "language"), [("es_MX.UTF-8", "es"), ("en_GB", "en"), ("fr_FR", "en"), ("C", "en")]
)
def test_the_language_follows_the_locale(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
