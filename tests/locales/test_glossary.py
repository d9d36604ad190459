import re

import pytest

from piramides.locales import catalogue

SPANISH = catalogue("es")


def keys_with(pattern):
    return {key for key, text in SPANISH.items() if re.search(pattern, text, re.IGNORECASE)}


@pytest.mark.parametrize(
    ("avoided", "term"),
    [
        ("asiento", "sitio"),
        ("ordenador|computador", "equipo"),
        ("móvil|celular", "teléfono"),
        ("(?<!red )wifi", "red wifi"),
        (r"\bórdenes|\b(la|una|ninguna) orden\b", "comando"),
        ("baraja", "mazo"),
        ("fichero", "archivo"),
        ("movimiento", "jugada"),
        (r"\bcog[ei]", "levantar or robar"),
    ],
)
def test_each_thing_has_one_term_for_spain_and_latin_america(avoided, term):
    assert not keys_with(avoided), f"say {term}"


def test_a_move_is_taken_back_and_a_tower_is_taken_apart():
    assert all(
        "_back" in key or key in ("page.title.asked", "page.decks.undo")
        for key in keys_with(r"\bdesh(ac|az|ag|ech|ic|iz)")
    )
    assert "turn.falls" in keys_with("se desmonta")


def test_the_bot_has_a_proper_name_which_the_lesson_uses():
    assert SPANISH["name.bot"] == "Robi"
    assert {"page.lesson.good", "page.lesson.lock"} <= keys_with("Robi")


def test_a_paper_size_is_not_called_a_card():
    assert "page.print.paper.letter" not in keys_with("carta")
