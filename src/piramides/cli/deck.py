"""`piramides deck`: export the standard deck, check a deck file, or generate a new one."""

import json
from pathlib import Path
from typing import Annotated

import typer

from piramides import decks
from piramides.cli import options
from piramides.formats import deck_csv, load_deck_file, write_file
from piramides.formats.deck_file import DeckFile
from piramides.formats.files import check_file_type
from piramides.formats.images import load_images
from piramides.formats.schema import CardJson
from piramides.formats.workbook import deck_workbook
from piramides.locales import Words
from piramides.rules import STANDARD_DECK, Deck, GameError, Rules
from piramides.rules.deck import MAX_CARDS, MIN_PLAYERS, cards_needed
from piramides.terminal import Screen
from piramides.terminal.balance import show_balance

_MIN_CARDS = cards_needed(MIN_PLAYERS)


def export(
    context: typer.Context,
    file: options.FileArgument,
    force: options.ForceOption = False,
    deck: options.DeckOption = None,
) -> None:
    read = load_deck_file(deck) if deck else DeckFile(STANDARD_DECK, [], {})
    options.warn(deck, read.warnings, context.obj)
    _write(read.deck, read.pasted, file, force, context.obj)


@options.with_house_rules
def check(
    context: typer.Context,
    file: options.FileArgument,
    as_json: options.JsonOption = False,
    *,
    rules: Rules,
) -> None:
    read = load_deck_file(file)
    deck = read.deck
    _, bad_images = load_images(deck, file, read.pasted)
    warnings = [*read.warnings, *bad_images, *decks.warnings(deck, rules)]
    if as_json:
        print(json.dumps(_summary(deck, warnings, context.obj), indent=2))
    else:
        show_balance(deck, warnings, Screen(context.obj.language))


def generate(
    context: typer.Context,
    file: options.FileArgument,
    size: Annotated[
        int,
        typer.Option("--size", min=_MIN_CARDS, max=MAX_CARDS, metavar=f"{_MIN_CARDS}..{MAX_CARDS}"),
    ] = 30,
    seed: options.SeedOption = None,
    force: options.ForceOption = False,
) -> None:
    _write(decks.generate(size, seed), {}, file, force, context.obj)


def _write(deck: Deck, pasted: dict[str, bytes], file: Path, force: bool, words: Words) -> None:
    options.refuse_to_overwrite(file, force)
    check_file_type(file, ".xlsx", ".csv", ".txt")
    if file.suffix.lower() == ".xlsx":
        write_file(file, deck_workbook(deck, words, pasted))
    else:
        write_file(file, deck_csv(deck))
        options.warn(file, [GameError("pictures_not_in_csv")] if pasted else [], words)
    print(words("deck.written", file=file, count=len(deck)))


def _summary(deck: Deck, warnings: list[GameError], words: Words) -> dict[str, object]:
    """Return what `deck check --json` prints."""
    balance = decks.balance(deck)
    return {
        "cards": [CardJson.of(card).model_dump() for card in deck],
        "frames": balance.frames,
        "uses": balance.uses,
        "shared_joins": [
            {"join": join, "cards": [card.id for card in cards]}
            for join, cards in balance.shared_joins.items()
        ],
        "most_players": balance.most_players,
        "warnings": [{"code": one.code, "message": words.error(one)} for one in warnings],
    }
