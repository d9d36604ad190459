"""Options that several commands share, and the functions that read them."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from piramides import decks
from piramides.cli.failures import UsageError
from piramides.formats import load_deck_file
from piramides.formats.images import load_images
from piramides.locales import Words
from piramides.rules import STANDARD_DECK, Deck, Rules
from piramides.rules.house_rules import Claim, Lock, Start

# Help and errors are worded from the metavar: `a|b`, `1..5`, or a key under `help.value`.
# `readable=False` turns off Typer's check of a file, whose error is in English only.
ClaimOption = Annotated[Claim | None, typer.Option("--claim", metavar="formed|standing")]
LockOption = Annotated[Lock | None, typer.Option("--lock", metavar="pieces|unit")]
FourColoursOption = Annotated[bool | None, typer.Option("--four-colours/--no-four-colours")]
GoalsOption = Annotated[int | None, typer.Option("--goals", min=1, max=5, metavar="1..5")]
StartOption = Annotated[Start | None, typer.Option("--start", metavar="nests|loose")]
DeckOption = Annotated[Path | None, typer.Option("--deck", metavar="file", readable=False)]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="number")]
ForceOption = Annotated[bool, typer.Option("--force")]
JsonOption = Annotated[bool, typer.Option("--json")]
FileArgument = Annotated[Path, typer.Argument(metavar="file", readable=False)]


def house_rules(
    claim: Claim | None,
    lock: Lock | None,
    four_colours: bool | None,
    goals: int | None,
    start: Start | None = None,
) -> Rules:
    """Build the rules from their options. An option that is None keeps its default."""
    given: dict[str, Any] = {
        "claim": claim,
        "lock": lock,
        "four_colours": four_colours,
        "goals": goals,
        "start": start,
    }
    return Rules(**{option: value for option, value in given.items() if value is not None})


def chosen_deck(path: Path | None, words: Words, rules: Rules | None = None) -> Deck:
    """Load the deck, and print its warnings. Those about its cards need the rules of a game."""
    if path is None:
        return STANDARD_DECK
    file = load_deck_file(path)
    for warning in [*file.warnings, *(decks.warnings(file.deck, rules) if rules else ())]:
        print(words("error.in_file", file=path, cause=warning), file=sys.stderr)
    return file.deck


def chosen_images(deck: Deck, path: Path | None, words: Words) -> dict[str, bytes]:
    """Load the images that lie beside the deck's file, and print a warning for each bad one."""
    images, warnings = load_images(deck, path) if path else ({}, [])
    for warning in warnings:
        print(words("error.in_file", file=path, cause=warning), file=sys.stderr)
    return images


def refuse_to_overwrite(path: Path, force: bool, code: str = "file_exists") -> None:
    """Raise a `UsageError` with this code if the file has content, unless `force` is set."""
    if not force and path.is_file() and path.stat().st_size:
        raise UsageError(code, file=path)
