"""Fail unless a server has its page and its art, makes a PDF, and plays a game to its end.

Give the server's address, or none to start the installed package's. It needs no library, and it
prints the address of the game's record.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOM = {"seats": [{"kind": "human"}, {"kind": "bot", "level": "expert"}], "rules": {"goals": 1}}
_SECONDS_TO_GIVE_UP = 600
_OPENER = build_opener(ProxyHandler({}))


def fetch(url: str, body: Any = None, token: str = "") -> bytes:
    """Get, or post a body. A refusal raises."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with _OPENER.open(Request(url, data, headers), timeout=150) as reply:
        return bytes(reply.read())


def check(address: str) -> None:
    for path in ("", "web/main.js", "ui/get_the_art"):
        fetch(f"{address}/{path}")
    if not fetch(f"{address}/ui/print_and_play", {"pyramids": "none"}).startswith(b"%PDF"):
        sys.exit("What it prints is not a PDF.")
    made = json.loads(fetch(f"{address}/api/rooms", ROOM))
    room, token = f"{address}/api/rooms/{made['id']}", made["token"]
    deadline = time.monotonic() + _SECONDS_TO_GIVE_UP
    while not (state := json.loads(fetch(room, token=token)))["outcome"]:
        if time.monotonic() > deadline:
            sys.exit("The game does not end.")
        if state["turn"] == state["seat"]:
            move = {"version": state["version"], "move": random.choice(state["legal_moves"])}
            fetch(f"{room}/moves", move, token)
        time.sleep(0.1)
    print(f"{room}/record")


def check_the_installed_package() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "piramides", "serve", "--port", "0", "--data-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                check(f"http://{server.stdout.readline().split('/')[2]}")
            finally:
                server.terminate()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        check(sys.argv[1].rstrip("/"))
    else:
        check_the_installed_package()
