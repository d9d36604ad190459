import subprocess
import sys
from pathlib import Path

import pytest
import typer

from piramides import Rules, load_record
from piramides.cli.app import app


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "no command “dance”"),
        ("play Ana", "2 to 5 players"),
        ("play a b c d e f", "not 6"),
        ("play Ana bot:hard", "no bot “hard”"),
        ("play Ana bot:easy,depth=3", "no option “depth”"),
        ("play Ana bot:easy,playouts=x", "above 0"),
        ("play --sede 1", "--seed"),
        ("play --zzz", "no option --zzz"),
        ("play -x", "no option -x"),
        ("play --force=1", "--force lacks its value, or has one"),
        ("play --seed=", "--seed must be a whole number"),
        ("simulate --games 0", "1 or more"),
        ("play --seed x", "--seed must be a whole number"),
        ("play --seed", "--seed lacks its value"),
        ("play --goals 9", "from 1 to 5"),
        ("play --lock x", "pieces or unit"),
        ("play --lang fr", "es or en"),
        ("play --deck none.csv", "none.csv: There is no such file"),
        ("play --save none/g.json", "none/g.json: There is no such file"),
        ("play --resume g.json --goals 2", "keeps its own"),
        ("replay", "which file"),
        ("replay .", "a folder"),
        ("replay a b", "does not expect “b”"),
        ("--lang es replay none.json", "No existe ese archivo"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_cause(run, arguments, cause):
    result = run(*arguments.split())
    assert result.status != 0
    assert cause in result.err
    assert (result.out, result.err.count("\n")) == ("", 1)


def test_a_save_never_overwrites_unless_told_to(run):
    Path("g.json").write_text("mine")
    assert "already exists" in run("play", "--save", "g.json").err
    assert Path("g.json").read_text() == "mine"
    assert run("play", "--save", "g.json", "--force").status == 0
    assert load_record("g.json").game.players == 2


def test_house_rules_and_a_deck_reach_the_record(run):
    lines = (Path(__file__).parents[1] / "data" / "deck-v1.csv").read_bytes().splitlines()
    Path("nine.csv").write_bytes(b"\n".join(lines[:10]))
    flags = "--claim standing --lock unit --no-four-colours --goals 2 --deck nine.csv --save g.json"
    run("play", *flags.split(), "--start", "loose")
    game = load_record("g.json").game
    assert (game.rules, len(game.deck)) == (Rules("standing", "unit", False, 2, "loose"), 9)
    assert run("play", "--resume", "g.json", "--start", "nests").status == 2


def command_paths(command, path=()):
    yield path
    for name, child in getattr(command, "commands", {}).items():
        yield from command_paths(child, (*path, name))


@pytest.mark.parametrize("path", list(command_paths(typer.main.get_command(app))), ids=" ".join)
def test_help_speaks_both_languages(run, path):
    assert run(*path, "--help").out.startswith("Usage: piramides")
    assert run(*path, "--help", "--lang", "es").out.startswith("Uso: piramides")


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "piramides", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert not [name for name in ("numba", "starlette", "sqlalchemy") if name in imports]
