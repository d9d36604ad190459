"""The command, started with odd streams or stopped at odd moments."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from piramides import Game, Player, Record, load_record, save_record

PLAY = [sys.executable, "-m", "piramides", "play", "Ana", "Luis", "--save", "game.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_piped_input_with_a_bom_keeps_its_first_move_on_cp1252_streams(encoding):
    typed, streams = "r3-t\r\nzz\r\n".encode(encoding), os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.run(PLAY, input=typed, env=streams, capture_output=True).stdout.decode(
        "cp1252"
    )
    assert [*map(str, load_record("game.json").game.moves)] == ["r3-t"]
    assert "Line 2: I cannot read “zz”" in said
    assert "??" not in said


def test_a_replay_draws_its_table_in_ascii_on_cp1252_streams():
    save_record(Record((Player("Ana"), Player("Luis")), Game.new(seed=1)), "game.json")
    replay = [sys.executable, "-m", "piramides", "replay", "game.json"]
    said = subprocess.check_output(replay, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"-----" in said
    assert b"??" not in said


def test_closed_streams_give_no_traceback():
    done = subprocess.run(["sh", "-c", '"$@" >&- <&-', "sh", *PLAY], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_while_the_commands_are_imported_gives_130(run, monkeypatch):
    class Interrupting:
        def find_spec(self, *_):
            raise KeyboardInterrupt

    monkeypatch.delitem(sys.modules, "piramides.cli.app", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "meta_path", [Interrupting()])
        result = run("--version")
    assert (result.status, result.err) == (130, "")


def test_an_old_python_is_told_which_it_needs(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        runpy.run_path(Path(__file__).parents[2] / "scripts" / "find_uv.py", run_name="__main__")
