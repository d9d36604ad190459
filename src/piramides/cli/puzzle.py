"""`piramides puzzle`: play a puzzle, or list them."""

import json
from datetime import date
from typing import Annotated

import typer

from piramides import puzzles
from piramides.cli import options
from piramides.terminal import Screen
from piramides.terminal.puzzle import PuzzleSession


def puzzle(
    context: typer.Context,
    which: Annotated[str | None, typer.Argument(metavar="id")] = None,
    as_json: options.JsonOption = False,
) -> None:
    screen, chapters = Screen(context.obj.language), puzzles.chapters()
    if which != "list":
        chosen = puzzles.find(which) if which else puzzles.daily(date.today())
        if as_json:
            print(json.dumps(chosen.to_json(), indent=2))
        else:
            PuzzleSession(chosen, screen).play()
    elif as_json:
        print(json.dumps([one.to_json() for own in chapters.values() for one in own], indent=2))
    else:
        for name, own in chapters.items():
            screen.say(f"puzzle.{name}.title", "bold")
            screen.say(f"puzzle.{name}.idea")
            screen.show("  ".join(one.id for one in own), "")
