"""The files that users keep: records of games, and decks."""

from piramides.formats.csv_sheet import deck_csv
from piramides.formats.deck_file import load_deck, load_deck_file, parse_deck
from piramides.formats.files import FormatError, write_file
from piramides.formats.player import Player, clean_name, display_names, distinct_names, visible_name
from piramides.formats.record import Record, load_record, save_record

__all__ = [
    "FormatError",
    "Player",
    "Record",
    "clean_name",
    "deck_csv",
    "display_names",
    "distinct_names",
    "load_deck",
    "load_deck_file",
    "load_record",
    "parse_deck",
    "save_record",
    "visible_name",
    "write_file",
]
