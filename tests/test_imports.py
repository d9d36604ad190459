"""What importing a layer loads. Each case needs a new interpreter."""

import pickle
import subprocess
import sys

import pytest

import piramides


def output_of(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def modules_loaded_by(module):
    code = f"import sys; old = {{*sys.modules}}; import {module}; print(*{{*sys.modules}} - old)"
    return set(output_of(code).split())


def packages(modules):
    return {name.partition(".")[0] for name in modules}


def test_the_rules_load_no_third_party_package():
    assert packages(modules_loaded_by("piramides.rules")) - sys.stdlib_module_names == {"piramides"}


def test_an_error_has_its_english_message_when_only_the_rules_were_imported():
    code = "from piramides.rules import GameError; print(GameError('game_over'))"
    assert output_of(code) == "The game is over.\n"


def test_an_error_from_another_process_has_its_english_message():
    pickled = pickle.dumps(piramides.IllegalMoveError("already_on_table", piece=piramides.Piece.R1))
    message = output_of(f"import pickle; print(pickle.loads({pickled!r}))")
    assert message == "The small red is already on the table.\n"


def test_every_public_name_can_be_found_and_no_other():
    code = "import piramides as p; print(*(name for name in p.__all__ if getattr(p, name)))"
    assert output_of(code).split() == piramides.__all__
    assert {*piramides.__all__} <= {*dir(piramides)}
    assert not hasattr(piramides, "parse_deck")


@pytest.mark.parametrize("module", ["piramides.rooms.service", "piramides.app.calls"])
def test_rooms_and_calls_load_no_server_and_nothing_heavy(module):
    loaded = modules_loaded_by(module)
    assert module in loaded
    assert not packages(loaded) & {"starlette", "sqlalchemy", "wasmtime", "numpy", "fpdf"}
