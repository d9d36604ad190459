"""`piramides replay`: check a record and show its game."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import typer

from piramides.cli import options
from piramides.cli.failures import UsageError
from piramides.formats import Record, load_record
from piramides.formats.schema import PlayerJson
from piramides.terminal import Screen, show_replay
from piramides.terminal.coaching import show_review


def replay(
    context: typer.Context,
    file: options.FileArgument,
    as_json: options.JsonOption = False,
    review: Annotated[bool, typer.Option("--review")] = False,
) -> None:
    if review and as_json:
        raise UsageError("review_and_json")
    record = load_record(file)
    if as_json:
        print(json.dumps(_summary(record), indent=2))
    else:
        screen = Screen(context.obj.language)
        show_replay(record, screen)
        if review:
            screen.show("")
            show_review(record, screen)


def _summary(record: Record) -> dict[str, object]:
    """Return what `replay --json` prints."""
    game = record.game

    def texts(items: Iterable[object]) -> list[str]:
        return [str(item) for item in items]

    return {
        "players": [PlayerJson.of(one).model_dump(exclude_none=True) for one in record.players],
        "first": game.first,
        "rules": asdict(game.rules),
        "open_hands": record.open_hands,
        "moves": texts(game.moves),
        "turn": game.turn,
        "towers": [texts(tower) for tower in game.towers],
        "locked": texts(game.locked),
        "hands": [texts(hand) for hand in game.hands],
        "won": [texts(cards) for cards in game.won],
        "pile": texts(game.pile),
        "outcome": asdict(game.outcome) if game.outcome else None,
        "limit": asdict(limit) if (limit := game.view().limit) else None,
    }
