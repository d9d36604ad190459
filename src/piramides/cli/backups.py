"""`piramides backup` and `piramides restore`: copy the rooms to a file, and back."""

import sys

import typer

from piramides.cli import options
from piramides.cli.folders import data_folder, rooms_database
from piramides.cli.serve import DatabaseOption, DataDirOption
from piramides.locales import Words
from piramides.rules import GameError


def backup(
    context: typer.Context,
    file: options.FileArgument,
    data_dir: DataDirOption = None,
    database: DatabaseOption = None,
    force: options.ForceOption = False,
) -> None:
    from piramides.server.storage.backups import back_up

    words: Words = context.obj
    options.refuse_to_overwrite(file, force)
    if file.exists() and not file.is_file():
        raise GameError("not_a_file", file=file)
    contents = back_up(database or rooms_database(data_dir or data_folder()), file)
    print(words("serve.backed_up", file=file, count=contents.rooms))
    if contents.damaged:
        print(words("serve.damaged_rooms", rooms=contents.damaged), file=sys.stderr)


def restore(
    context: typer.Context,
    file: options.FileArgument,
    data_dir: DataDirOption = None,
    database: DatabaseOption = None,
    force: options.ForceOption = False,
) -> None:
    from piramides.server.errors import StartError
    from piramides.server.storage import backups
    from piramides.server.storage.engines import place_of, read_url

    words: Words = context.obj
    folder = data_dir or data_folder()
    url = database or rooms_database(folder)
    try:
        contents, kept = backups.restore(url, file, folder, force)
    except StartError as error:
        if error.code != "database_in_use":
            raise
        raise GameError("stop_before_restoring") from error
    print(words("serve.restored", database=place_of(read_url(url)), count=contents.rooms))
    print(words("serve.kept", file=kept) if kept else words("serve.new_database"))
    if contents.damaged:
        print(words("serve.damaged_rooms", rooms=contents.damaged), file=sys.stderr)
