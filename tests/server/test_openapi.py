import subprocess
import sys
from pathlib import Path

import pytest

from piramides.server.settings import Limits
from tests.hosting import HUMAN, OPEN


@pytest.mark.slow
@pytest.mark.parametrize("in_a_real_room", [False, True])
def test_schemathesis_finds_no_server_error(serve, in_a_real_room):
    host = serve(limits=Limits().times(100))
    room = host.room(HUMAN, HUMAN, OPEN)
    if in_a_real_room:
        settings = f'headers = {{ Authorization = "Bearer {room.token}" }}\n'
        Path("schemathesis.toml").write_text(f'{settings}[parameters]\n"path.id" = "{room.id}"\n')
    checks = "not_a_server_error,response_schema_conformance"
    options = f"--checks {checks} --max-examples 25 --seed 1 --generation-database none"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{host.url}openapi.json"]
    result = subprocess.run(
        [*command, *options.split(), "--phases", "coverage,fuzzing"], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
    assert "Tested: 11" in result.stdout
    assert (room.state()["version"] > 1) == in_a_real_room
