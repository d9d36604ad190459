"""Measure the longest frame while a pyramid moves or a tower falls, on a slowed phone."""

import argparse
import shutil
from collections import defaultdict
from statistics import median

from playwright.sync_api import sync_playwright

from piramides import bots
from scripts.screenshots import SIZES, Table, enter, server

WATCH_MS = 1100
LIMIT_MS = 32
WATCH = """ms => { window.watched = new Promise((resolve) => {
    const gaps = [], began = performance.now();
    let last = began;
    const frame = () => {
        const now = performance.now();
        gaps.push([now - last, document.getAnimations().length > 0]);
        last = now;
        if (now - began < ms) requestAnimationFrame(frame); else resolve(gaps);
    };
    requestAnimationFrame(frame);
})}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=int, default=4)
    parser.add_argument("--turns", type=int, default=40)
    options = parser.parse_args()
    longest: dict[str, list[float]] = defaultdict(list)
    with server(seed=3) as (url, game), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": SIZES["phone"][0], "height": SIZES["phone"][1]})
        page.goto(url)
        table, bot = Table(url, 2), bots.create("easy", 1)
        enter(page, url, table)
        throttle = page.context.new_cdp_session(page)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        while len((now := game(table.id)).history) < options.turns and not now.outcome:
            move = bot.choose(now.view(now.turn))
            is_goal = now.play(move).history[-1].goal is not None
            page.evaluate(WATCH, 4 * WATCH_MS if is_goal else WATCH_MS)
            table.move(now, str(move))
            if gaps := [gap for gap, is_moving in page.evaluate("watched") if is_moving]:
                kind = "goal and fall" if is_goal else "move"
                # The new state's script and its layout may fall in different frames.
                longest[f"{kind}: its first two frames"].append(max(gaps[:2]))
                longest[f"{kind}: all its other frames"].append(max(gaps[2:]))
    for name, gaps in sorted(longest.items()):
        over = sum(gap > LIMIT_MS for gap in gaps)
        print(f"{name:42} median {median(gaps):3.0f} ms, worst {max(gaps):3.0f} ms, ", end="")
        print(f"{over} of {len(gaps)} over {LIMIT_MS} ms")


if __name__ == "__main__":
    main()
