import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
import wasmtime

from benchmarks.agreement import compare_with_the_rules, compare_with_the_source
from piramides import Game, bots
from piramides.bots.kernel import layout, module
from scripts.build_kernel import source_stamp
from tests.programs import needed


def test_the_module_is_built_from_the_present_source():
    assert module.module_bytes().endswith(source_stamp()), "it is stale: run `make kernel`"


def test_the_module_has_no_imports():
    compiled = wasmtime.Module(wasmtime.Engine(), module.module_bytes())
    assert compiled.imports == []
    assert {export.name for export in compiled.exports} >= {*layout.ENTRY_POINTS}


def test_the_module_agrees_with_the_rules():
    seen = compare_with_the_rules(6000)
    cases = ("pass", "empty pile", "choice of goals", "same_colour", "different_colours", "total")
    assert all(seen[case] for case in cases), seen


def test_the_module_agrees_with_the_rules_under_a_limit_of_rounds():
    seen = compare_with_the_rules(3000, limited=True)
    assert all(seen[case] for case in ("most_goals", "tie at the limit", "overtime", "total")), seen


@pytest.mark.slow
def test_the_module_agrees_with_its_source_to_the_byte():
    needed(find_spec("numba"), "needs numba: run `make kernel`")
    calls = compare_with_the_source(100) + compare_with_the_source(20, limited=True)
    assert {*calls} >= {"update_beliefs", "balance_beliefs", "deal", "try_moves", "solve"}


def test_searches_on_several_threads_do_not_disturb_each_other():
    def move(seed):
        return bots.create("master", seed, playouts=2000).choose(Game.new(seed=seed).view(0))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(move, range(12))) == list(map(move, range(12)))


def test_without_wasmtime_the_rest_works_and_the_expert_says_why(tmp_path):
    (tmp_path / "wasmtime.py").write_text("raise OSError('no build for this processor')")

    def play(*seats):
        command = [sys.executable, "-m", "piramides", "play", *seats]
        broken = os.environ | {"PYTHONPATH": str(tmp_path), "COLUMNS": "100"}
        done = subprocess.run(command, input=b"hint\nr3-t\n", env=broken, capture_output=True)
        return done.returncode, " ".join((done.stdout + done.stderr).decode().split())

    status, said = play("Ana", "bot:expert")
    assert (status, "cannot load: no build for this processor" in said) == (1, True)
    status, said = play("Ana", "bot:normal")
    assert (status, "no build for this processor" in said, " 2. " in said) == (0, True, True)
