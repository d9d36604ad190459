"""The baseline for `server`: a FastAPI route that does one durable SQLite insert."""

import sqlite3
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

from piramides.server.network import listen


class Move(BaseModel):
    version: int
    move: str


def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (version, move)"
    )
    app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})

    @app.post("/moves")
    async def insert(body: Move) -> dict[str, int]:
        database.execute("INSERT INTO moves VALUES (?, ?)", (body.version, body.move))
        return {"version": body.version + 1}

    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])


if __name__ == "__main__":
    main(sys.argv[1])
