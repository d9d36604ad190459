import subprocess
from pathlib import Path

import pytest

from tests.programs import program

FILES = sorted((Path(__file__).parent / "unit").glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_pages_unit_tests_pass(file):
    command = [program("node", package="Node.js"), "--test", file]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout
