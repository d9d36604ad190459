"""`piramides play`: start or resume a game in the terminal."""

import random
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from piramides import bots
from piramides.bots.levels import USUAL_LEVEL
from piramides.bots.own import CheckedBot, is_own, load_bot
from piramides.cli import options
from piramides.cli.failures import UsageError
from piramides.cli.save_file import claimed
from piramides.cli.saving import Saver
from piramides.cli.seats import own_bots, read_seat
from piramides.formats import Player, Record, load_record
from piramides.rules import Game, Rules
from piramides.terminal import Match, Screen


@options.with_house_rules
def play(
    context: typer.Context,
    seats: Annotated[list[str] | None, typer.Argument(metavar="seats")] = None,
    seed: options.SeedOption = None,
    save: Annotated[Path | None, typer.Option("--save", metavar="file", readable=False)] = None,
    resume: Annotated[Path | None, typer.Option("--resume", metavar="file", readable=False)] = None,
    hints: Annotated[bool, typer.Option("--hints")] = False,
    force: options.ForceOption = False,
    deck: options.DeckOption = None,
    *,
    rules: Rules,
) -> None:
    held = context.with_resource(ExitStack())
    # The file is claimed before it is read, so that no other terminal's move can come in between.
    file = held.enter_context(claimed(path)) if (path := save or resume) else None
    if resume:
        named = [read_seat(seat).level or "" for seat in seats or []]
        if not all(map(is_own, named)) or deck or options.has_house_rule_flags(context):
            raise UsageError("resume_with_setup")
        record = load_record(resume)
        own = own_bots(record.players)
        if not own and named:
            raise UsageError("resume_with_setup")
        if {*own} != {*named}:  # Only the command line may choose which code runs.
            raise UsageError("resume_with_own_bots", seats=[f"bot:{level}" for level in own])
    else:
        players = _players(seats or [])
        cards = options.chosen_deck(deck, context.obj, rules)
        game = Game.new(len(players), seed=seed, deck=cards, rules=rules)
        record = Record(players, game)
    seated_bots = _bots(record.players, seed)
    if file and save and not (resume and save.resolve() == resume.resolve()):
        options.refuse_to_overwrite(save, force, "save_exists")
        file.write(record)  # A path that cannot be written fails before anyone plays.

    screen = Screen(context.obj.language)
    saver = Saver(file, screen, held)
    match = Match(record, seated_bots, screen, saver.save, hints, seed)
    try:
        match.play()
    except KeyboardInterrupt:
        screen.show("")
        raise
    finally:
        if not (resume and not save and record.game.outcome):
            saver.save(match.record)
            saver.show_next_command(match.record)


def _players(seats: list[str]) -> tuple[Player, ...]:
    """Read the seats. With none given, one person plays against the normal bot."""
    if len(seats) == 1:
        raise UsageError("one_seat", seat=seats[0])
    return tuple(map(read_seat, seats)) or (Player(), Player(level=USUAL_LEVEL))


def _bots(players: tuple[Player, ...], seed: int | None) -> dict[int, bots.Bot]:
    """Create the bot of each seat that has one, each with its own seed drawn from `seed`."""
    rng = random.Random(None if seed is None else f"bots {seed}")
    return {
        seat: _bot(player.level, player, rng.getrandbits(64))
        for seat, player in enumerate(players)
        if player.level is not None
    }


def _bot(level: str, player: Player, seed: int) -> bots.Bot:
    if is_own(level):
        return CheckedBot(level, load_bot(level, seed))
    return bots.create(level, seed, playouts=player.playouts, seconds=player.seconds)
