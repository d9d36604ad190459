"""Installing the first release beside this checkout, and playing against its expert."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from piramides import Game

COMMIT = "c0cb412"
CHECKOUT = Path(__file__).parents[1]
FOLDER = CHECKOUT / ".tools" / "first-release"

# Runs in the first release, and answers each line with a move.
_OPPONENT = """
import json, sys
from piramides import Game, bots
for line in sys.stdin:
    asked = json.loads(line)
    if len(asked["moves"]) < 2:
        game = Game.new(seed=asked["deal"])
    for move in asked["moves"][len(game.history):]:
        game = game.play(move)
    bot = bots.create("expert", asked["seed"], seconds=asked["seconds"])
    print(bot.choose(game.view(game.turn)), flush=True)
"""


def uv(*arguments: str | Path) -> None:
    program = subprocess.check_output([sys.executable, CHECKOUT / "scripts/find_uv.py"], text=True)
    subprocess.run([program.strip(), "--quiet", *arguments], check=True)


def install(folder: Path, commit: str) -> Path:
    """Make a plain install of a commit with its own pins, and return its Python."""
    pins = subprocess.check_output(["git", "show", f"{commit}:requirements.txt"], cwd=CHECKOUT)
    uv("venv", "--clear", "--python", sys.executable, folder)
    (folder / "pins.txt").write_bytes(pins)
    source = f"git+{CHECKOUT.as_uri()}@{commit}"
    uv("pip", "install", "--python", folder, "--constraint", folder / "pins.txt", source)
    return folder / "bin" / "python"


@cache
def _opponent() -> subprocess.Popen[str]:
    """Start one for each process that plays."""
    command = [str(FOLDER / "bin" / "python"), "-I", "-c", _OPPONENT]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def old_experts_move(game: Game, deal: int, seed: int, seconds: float) -> str:
    """Ask for a move. That process replays the game, and hands its bot only the seat's view."""
    process = _opponent()
    assert process.stdin
    assert process.stdout
    asked = {"deal": deal, "moves": [*map(str, game.moves)], "seed": seed, "seconds": seconds}
    print(json.dumps(asked), file=process.stdin, flush=True)
    return process.stdout.readline()
