"""`piramides print`: write the print-and-play PDF."""

from typing import Annotated, Literal

import typer

from piramides.cli import options
from piramides.cli.failures import UsageError
from piramides.formats import write_file
from piramides.formats.deck_terms import english_colour_name, read_colour
from piramides.formats.files import check_file_type
from piramides.locales import Words
from piramides.rules import Colour, Rules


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
    cards = options.chosen_deck(deck, words, rules)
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
            options.chosen_images(cards, deck, words),
        )
    )
    write_file(file, printed.pdf)
    print(words("print.done", file=file, count=printed.pages))
    if backs:
        print(words("print.duplex"))
    if printed.missing_letters:
        print(words("print.missing_letters", letters=" ".join(printed.missing_letters)))


def _read_recolouring(text: str) -> dict[Colour, str]:
    """Read the value of `--colours`, such as `black=white,red=purple`."""
    pairs = [pair.split("=") for pair in text.split(",") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise UsageError("bad_recolouring")
    return {read_colour(old): english_colour_name(new) for old, new in pairs}
