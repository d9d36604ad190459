"""`--lang` works anywhere on the command line, for help and usage errors too."""

import pytest

from piramides import load_record
from piramides.cli import desktop


@pytest.mark.parametrize(
    "arguments",
    [
        "--lang es deck check none.csv",
        "deck --lang es check none.csv",
        "deck check --lang es none.csv",
        "deck check none.csv --lang es",
        "deck check none.csv --lang=es",
        "deck check none.csv --lang ES",
        "--lang=Es deck check none.csv",
        "--lang en deck check none.csv --lang es",
        "deck check --lang es -- none.csv",
        "play --deck --lang es none.csv",
    ],
)
def test_the_language_is_read_from_anywhere(run, arguments):
    result = run(*arguments.split())
    assert result.status == 1
    assert result.err.startswith("none.csv: No existe ese archivo")


@pytest.mark.parametrize(
    ("arguments", "usage"),
    [
        ("--lang es --help", "piramides"),
        ("-h --lang es", "piramides"),
        ("--help play --lang es", "piramides"),
        ("play --lang es -h", "piramides play"),
        ("deck --help --lang es", "piramides deck"),
        ("deck --lang es check --help", "piramides deck check"),
    ],
)
def test_help_takes_the_language_from_either_side_and_lists_it_once(run, arguments, usage):
    result = run(*arguments.split())
    assert result.out.startswith(f"Uso: {usage} ")
    assert (result.status, result.out.count("--lang es|en")) == (0, 1)


def test_the_language_needs_no_command(run, monkeypatch):
    monkeypatch.setattr(desktop, "open_in_browser", lambda words: print(words.language))
    assert [run(*arguments).out for arguments in ([], ["--lang", "es"])] == ["en\n", "es\n"]


@pytest.mark.parametrize(
    "arguments", ["play --sede 1", "play --goals 9", "play -x", "dance", "deck", "replay", "--sede"]
)
def test_usage_errors_come_in_the_chosen_language(run, monkeypatch, arguments):
    parts = arguments.split()
    english = run(*parts)
    chosen = [run(*parts[:n], "--lang", "es", *parts[n:]) for n in range(len(parts) + 1)]
    monkeypatch.setenv("LC_ALL", "es_MX.UTF-8")
    spanish = run(*parts)
    assert (spanish.status, spanish.err != english.err) == (2, True)
    assert chosen == [spanish] * len(chosen)
    assert run(*parts, "--lang", "en") == english


@pytest.mark.parametrize(
    "arguments",
    [
        "play --lang fr",
        "play --lang",
        "play --lang=",
        "play --lang -- es",
        "--help --lang fr",
        "dance --lang fr --lang es",
        "dance --lang es --lang fr",
    ],
)
def test_a_bad_language_is_refused_before_anything_else(run, arguments):
    result = run(*arguments.split())
    assert (result.status, result.out, result.err) == (2, "", "--lang must be es or en.\n")


def test_after_a_double_dash_it_is_an_ordinary_argument(run):
    assert run("play", "--save", "g.json", "--", "--lang", "es").status == 0
    assert [player.name for player in load_record("g.json").players] == ["--lang", "es"]
