"""Time a restore in Chromium: 500 games and 20 decks with photos, beside a tenth of that."""

import base64
import json
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.crowd import process

SAMPLE = Path(__file__).parents[1] / "tests" / "data" / "backup-v2.json"
RUNS = 3
MOVES_IN_A_GAME = 60
PHOTOS_IN_A_DECK, PHOTO_BYTES = 30, 40_000
WATCH_PROGRESS = """() => {
    window.shares = new Set();
    const look = () => {
        shares.add(document.querySelector("progress")?.value);
        requestAnimationFrame(look);
    };
    look();
}"""


def backup(games: int, decks: int) -> bytes:
    """Make a file from copies of the sample's first game and deck."""
    sample, rng = json.loads(SAMPLE.read_bytes()), random.Random(1)
    created, moved = (json.loads(event["body"]) for event in sample["events"][:2])
    content: dict[str, Any] = sample | {"games": [], "events": [], "decks": [], "images": []}
    for room in (f"{number:022}" for number in range(games)):
        content["games"].append(sample["games"][0] | {"room": room})
        bodies = [created | {"salt": room}, *[moved] * MOVES_IN_A_GAME]
        content["events"] += [
            {"room": room, "version": version, "body": json.dumps(body)}
            for version, body in enumerate(bodies, start=1)
        ]
    for deck in map(str, range(decks)):
        ids = [f"own-{deck}-{number}" for number in range(PHOTOS_IN_A_DECK)]
        cards = [sample["decks"][0]["cards"][0] | {"id": one, "picture": one} for one in ids]
        content["decks"].append(sample["decks"][0] | {"id": deck, "origin": deck, "cards": cards})
        for one in ids:
            jpeg = base64.b64encode(rng.randbytes(PHOTO_BYTES)).decode()
            content["images"].append({"id": one, "width": 480, "height": 360, "jpeg": jpeg})
    return json.dumps(content).encode()


def restored(playwright: Playwright, url: str, file: Path) -> tuple[float, int]:
    """Restore into a new profile on disk. Return the seconds, and the steps of progress drawn."""
    with tempfile.TemporaryDirectory(dir=file.parent) as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), locale="en"
        )
        page = browser.pages[0]
        page.goto(f"{url}/#/backup")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Restore from a file").click()
        page.evaluate(WATCH_PROGRESS)
        began = time.perf_counter()
        chooser.value.set_files(file)
        page.wait_for_function("() => document.querySelector('.restored b')", timeout=300_000)
        seconds, steps = time.perf_counter() - began, page.evaluate("shares.size - 1")
        browser.close()
    return seconds, steps


def main() -> None:
    with (
        tempfile.TemporaryDirectory(dir=".") as folder,
        process("piramides", "serve", "--port", "0", "--data-dir", folder) as (url, _),
        sync_playwright() as playwright,
    ):
        seconds = []
        for games, decks in ((50, 2), (500, 20)):
            size = (file := Path(folder, "backup.json").resolve()).write_bytes(backup(games, decks))
            times, steps = zip(
                *(restored(playwright, url.rstrip("/"), file) for _ in range(RUNS)), strict=True
            )
            seconds.append(median(times))
            print(
                f"{games} games and {decks} decks ({size / 1e6:.0f} MB): {seconds[-1]:.2f} s, "
                f"with {median(steps)} steps of progress drawn"
            )
    print(f"Ten times as much costs {seconds[1] / seconds[0]:.1f} times as much. Target: 12")


if __name__ == "__main__":
    main()
