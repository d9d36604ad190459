"""Fail unless the installed package serves its page and its art, and can store a room."""

import http.client
import subprocess
import sys
import tempfile

REQUESTS = ("GET /", "GET /web/main.js", "GET /ui/get_the_art", "POST /api/rooms")
ROOM = '{"seats": [{"kind": "human"}, {"kind": "open"}]}'

with tempfile.TemporaryDirectory() as folder:
    command = [sys.executable, "-m", "piramides", "serve", "--port", "0", "--data-dir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split("/")[2]
            for method, path in map(str.split, REQUESTS):
                connection = http.client.HTTPConnection(address, timeout=30)
                body = ROOM if method == "POST" else None
                connection.request(method, path, body, {"Content-Type": "application/json"})
                if (status := connection.getresponse().status) != 200:
                    sys.exit(f"{method} {path} gave {status}")
        finally:
            server.terminate()
