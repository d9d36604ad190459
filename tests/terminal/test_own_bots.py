import sys
from pathlib import Path

import pytest

from piramides import load_record


@pytest.fixture
def own_bot(request):
    """Writes a module that leaves a mark when it is imported, and returns the seat of its bot."""
    module = f"mine{abs(hash(request.node.name))}"

    def own_bot(choice="view.legal_moves()[0]"):
        source = f"class Mine:\n def choose(self, view):\n  return {choice}\n"
        Path(f"{module}.py").write_text(f"open('imported', 'w').close()\n{source}")
        return f"bot:{module}:Mine"

    return own_bot


def test_a_person_plays_their_own_bot_and_resumes_only_by_naming_it(run, own_bot):
    seat = own_bot()
    played = run("play", "Ana", seat, "--save", "g.json", typed="k3-b3\n")
    assert len(load_record("g.json").game.history) == 2
    assert "Ana and Mine" in played.prose
    assert played.out.endswith(f"g.json {seat}\n")

    del sys.modules[seat.split(":")[1]]
    Path("imported").unlink()
    assert run("replay", "g.json").status == 0
    for named in ([], ["bot:other:Bot"]):
        assert f"played with {seat}" in run("play", "--resume", "g.json", *named).err
    assert not Path("imported").exists()

    assert run("play", "--resume", "g.json", seat, typed="y3-t\n").status == 0
    assert len(load_record("g.json").game.history) == 4


@pytest.mark.parametrize(
    ("choice", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("'r2-t'", "never two"), ("None", "None")],
)
def test_a_faulty_bot_is_named_and_the_game_is_saved(run, own_bot, choice, cause):
    played = run("play", "Ana", own_bot(choice), "--save", "g.json", typed="k3-b3\n")
    assert played.status == 1
    assert ":Mine failed on turn 2" in played.err
    assert cause in played.err
    assert len(load_record("g.json").game.history) == 1
