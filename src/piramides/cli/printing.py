"""`piramides print`: write the print-and-play PDF."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from piramides import decks
from piramides.cli import options
from piramides.cli.failures import UsageError
from piramides.formats import load_deck_file, write_file
from piramides.formats.deck_terms import english_colour_name, read_colour
from piramides.formats.files import check_file_type
from piramides.formats.images import load_images
from piramides.locales import Words
from piramides.rules import STANDARD_DECK, Colour, Deck, Rules


@options.with_house_rules
def print_and_play(
    context: typer.Context,
    file: options.FileArgument,
    paper: Annotated[
        Literal["a4", "letter"], typer.Option("--paper", metavar="a4|letter", case_sensitive=False)
    ] = "a4",
    backs: Annotated[bool, typer.Option("--backs")] = False,
    save_ink: Annotated[bool, typer.Option("--save-ink")] = False,
    pyramids: Annotated[
        Literal["normal", "double", "none"],
        typer.Option("--pyramids", metavar="normal|double|none"),
    ] = "normal",
    colours: Annotated[list[str] | None, typer.Option("--colours", metavar="pairs")] = None,
    force: options.ForceOption = False,
    deck: options.DeckOption = None,
    *,
    rules: Rules,
) -> None:
    from piramides.art.sheets.booklet import booklet
    from piramides.art.sheets.edition import Edition

    words: Words = context.obj
    options.refuse_to_overwrite(file, force)
    check_file_type(file, ".pdf")
    cards, images = _deck_to_print(deck, rules, words) if deck else (STANDARD_DECK, {})
    printed = booklet(
        Edition(
            cards,
            rules,
            words.language,
            paper,
            backs,
            save_ink,
            pyramids,
            _read_recolouring(",".join(colours or [])),
            images,
        )
    )
    write_file(file, printed.pdf)
    print(words("print.done", file=file, count=printed.pages))
    if backs:
        print(words("print.duplex"))
    if printed.missing_letters:
        print(words("print.missing_letters", letters=" ".join(printed.missing_letters)))


def _deck_to_print(file: Path, rules: Rules, words: Words) -> tuple[Deck, dict[str, bytes]]:
    """Load a deck with its images, and print its warnings."""
    read = load_deck_file(file)
    images, bad_images = load_images(read.deck, file, read.pasted)
    options.warn(file, [*read.warnings, *decks.warnings(read.deck, rules), *bad_images], words)
    return read.deck, images


def _read_recolouring(text: str) -> dict[Colour, str]:
    """Read the value of `--colours`, such as `black=white,red=purple`."""
    pairs = [pair.split("=") for pair in text.split(",") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise UsageError("bad_recolouring")
    return {read_colour(old): english_colour_name(new) for old, new in pairs}
