"""What a player has been shown is on disk, even if the whole browser is killed at once."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.hosting import BOT, HUMAN, eventually
from tests.programs import needed
from tests.web.tabs import PHONE, Tab, chromium_path, play_to_the_end

pytestmark = pytest.mark.slow


def processes_with(profile):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if f"--user-data-dir={profile}".encode() in command.read_bytes():
                found.append(int(command.parent.name))
    return found


@pytest.fixture
def killed_and_started(chromium, either_host, tmp_path):
    """Each call kills every process of the last browser, and starts one on the same profile."""
    needed(Path("/proc").exists(), "needs Linux")
    profile = tmp_path / "profile"

    def kill():
        for process in processes_with(profile):
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
        return not processes_with(profile)

    def start():
        eventually(kill)
        options = {"viewport": PHONE, "locale": "en", "reduced_motion": "reduce"}
        context = chromium.browser_type.launch_persistent_context(
            profile, executable_path=chromium_path(), **options
        )
        assert processes_with(profile)
        return Tab(context.pages[0], either_host).go()

    yield start
    eventually(kill)


def test_a_new_game_a_win_and_a_deck_edit_are_all_there_afterwards(killed_and_started):
    rules = {"goals": 1, "start": "loose"}
    killed_and_started().start_room(HUMAN, BOT | {"level": "beginner"}, rules=rules)
    tab = killed_and_started()
    tab.press("Resume your game")
    losses = 0
    while play_to_the_end({0: tab}).outcome.winner:
        losses += 1
        tab.press("Rematch")
        tab.page.locator(".result").wait_for(state="detached")
    tab = killed_and_started()
    tab.sees(f"1–{losses}")
    tab.go("decks").press("Empty deck", "Add a card")
    tab.page.locator("dialog input").fill("Gato")
    expect(tab.page.locator(".workbench .card")).to_contain_text("Gato")
    tab = killed_and_started()
    tab.sees(f"1–{losses}")
    tab.go("decks").press("Open")
    tab.sees("Gato")
