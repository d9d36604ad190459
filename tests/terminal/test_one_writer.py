from pathlib import Path

import pytest

from piramides import Game, GameError, Player, Record, load_record, save_record
from piramides.cli.save_file import claimed


@pytest.mark.parametrize("how", [["--resume", "game.json"], ["--save", "./game.json", "--force"]])
def test_a_second_terminal_is_refused_until_the_first_has_quit(run, how):
    run("play", "Ana", "Luis", "--save", "game.json", typed="r3-t\n")
    with claimed(Path("game.json")):
        assert "being played in another terminal" in run("play", *how, typed="g3-t\n").err
    assert len(load_record("game.json").game.moves) == 1
    assert run("play", *how).status == 0
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_moves_that_another_program_saved_are_not_overwritten():
    old = Record([Player()] * 2, Game.new(seed=1))
    newer = Record(old.players, old.game.play("r3-t"))
    with claimed(Path("game.json")) as file:
        file.write(old)
        save_record(newer, "game.json")
        with pytest.raises(GameError, match="changed by another program"):
            file.write(old)
    assert load_record("game.json") == newer
