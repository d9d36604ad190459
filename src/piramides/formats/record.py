"""Records: JSON files that hold everything needed to replay a game."""

import json
import re
from dataclasses import dataclass
from typing import Any

from pydantic import Field, ValidationError

from piramides.formats.files import (
    FilePath,
    FormatError,
    check_size,
    decode,
    read_capped,
    write_file,
)
from piramides.formats.player import Player
from piramides.formats.schema import (
    MAX_JSON_VALUES,
    CardJson,
    DeckJson,
    PlayerJson,
    RulesJson,
    StrictModel,
    deck_from_json,
    first_fault,
    has_too_many_values,
    in_field,
)
from piramides.rules import Game, GameError, SetupError
from piramides.rules.deck import MAX_CARDS, MAX_PLAYERS

VERSION = 1
MAX_MEGABYTES = 5
MAX_MOVES = 1_000_000
"""More than fit in a file of that size."""

_LOOKS_LIKE_A_RECORD = re.compile(r'\A\s*\{(?!\\rtf)|"(?:version|moves)"\s*:')
"""Text that opens a JSON object, or has a record's fields after a damaged beginning."""


class RecordJson(StrictModel):
    version: int
    players: list[PlayerJson] = Field(max_length=MAX_PLAYERS)
    first: int
    rules: RulesJson
    deck: DeckJson
    order: list[str] = Field(max_length=MAX_CARDS)
    moves: list[str] = Field(fail_fast=True)
    open_hands: bool = Field(False, exclude_if=lambda is_open: not is_open)


@dataclass(frozen=True, slots=True)
class Record:
    """A game, finished or not, and who played it. It includes every hand and the pile.

    >>> record = Record((Player("Ana"), Player(level="easy")), Game.new(seed=7).play("r3-g3"))
    >>> Record.from_json(record.to_json()) == record
    True
    """

    players: tuple[Player, ...]
    game: Game
    open_hands: bool = False
    """Whether everyone could see every hand during the game."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        if len(self.players) != self.game.players:
            raise SetupError("players_mismatch", count=len(self.players), seats=self.game.players)

    def to_json(self) -> str:
        """Write the record. Raises `FormatError` for a name that could not be read back."""
        try:
            shape = self._shape()
        except ValidationError as error:
            raise first_fault(error) from error
        fields = shape.model_dump(exclude_none=True) | {"rules": shape.rules.recorded()}
        return _dump_one_item_per_line(fields)

    def _shape(self) -> RecordJson:
        return RecordJson(
            version=VERSION,
            players=[PlayerJson.of(player) for player in self.players],
            first=self.game.first,
            rules=RulesJson.of(self.game.rules),
            deck=[CardJson.of(card) for card in self.game.deck],
            order=[card.id for card in self.game.order],
            moves=[str(move) for move in self.game.moves],
            open_hands=self.open_hands,
        )

    @classmethod
    def from_json(cls, data: str | bytes, *, max_moves: int | None = None) -> "Record":
        """Read a record and check it by replaying it. A `FormatError` says where it is wrong."""
        data = data.encode(errors="replace") if isinstance(data, str) else data
        shape = _parse_record_json(data, MAX_MOVES if max_moves is None else max_moves)
        with in_field("rules"):
            rules = shape.rules.rules()
        deck = deck_from_json(shape.deck)
        try:
            game = Game.new(
                len(shape.players), order=shape.order, deck=deck, rules=rules, first=shape.first
            )
        except SetupError as error:
            field = _FIELD_OF_CODE.get(error.code, "order")
            raise FormatError("in_field", field=field, cause=error) from error
        for number, move in enumerate(shape.moves, start=1):
            try:
                game = game.play(move)
            except GameError as error:
                raise FormatError("in_move", number=number, move=move, cause=error) from error
        return cls(tuple(player.player() for player in shape.players), game, shape.open_hands)


_FIELD_OF_CODE = {"player_count": "players", "no_such_seat": "first", "too_few_cards": "deck"}


def load_record(path: FilePath) -> Record:
    """Read a record from a file."""
    try:
        return Record.from_json(read_capped(path, MAX_MEGABYTES))
    except FormatError as error:
        raise FormatError("in_file", file=path, cause=error) from error


def save_record(record: Record, path: FilePath) -> None:
    """Write a record, replacing the file atomically."""
    write_file(path, record.to_json().encode())


def _text_of(data: bytes) -> str:
    try:
        return decode(data).text
    except FormatError as error:
        # Advice about encodings helps only with a file that starts as a record does.
        if re.match(rb'\s*\{\s*"', data):
            raise
        raise FormatError("not_a_record") from error


def _parse_record_json(data: bytes, max_moves: int) -> RecordJson:
    check_size(data, MAX_MEGABYTES)
    text = _text_of(data)
    if not text.strip():
        raise FormatError("file_empty")
    most_values = MAX_JSON_VALUES + min(max_moves, data.count(b'"') // 2)  # A move is a string.
    if has_too_many_values(data, most_values):
        is_long = most_values == MAX_JSON_VALUES + max_moves and '"moves"' in text
        raise FormatError("too_many_moves" if is_long else "not_a_record", limit=max_moves)
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        if not _LOOKS_LIKE_A_RECORD.search(text):
            raise FormatError("not_a_record") from error
        raise FormatError("bad_json", line=error.lineno, column=error.colno) from error
    except (RecursionError, ValueError) as error:  # Nested too deeply, or too many digits.
        raise FormatError("not_a_record") from error
    if not isinstance(fields, dict) or not fields.keys() & {"version", "moves"}:
        raise FormatError("not_a_record")
    # The version comes first, since a newer record may have any other shape.
    version = fields.get("version")
    if type(version) is int and version != VERSION:
        code = "newer_record" if version > VERSION else "unknown_record_version"
        raise FormatError(code, version=version, known=VERSION)
    try:
        shape = RecordJson.model_validate(fields)
    except ValidationError as error:
        raise first_fault(error) from error
    if len(shape.moves) > max_moves:
        raise FormatError("too_many_moves", limit=max_moves)
    return shape


def _dump_one_item_per_line(fields: dict[str, Any]) -> str:
    """Write JSON with one list item per line, so an error or diff points at one card or move."""

    def dump(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n    " + ",\n    ".join(map(dump, value)) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    return "{\n" + ",\n".join(f'  "{key}": {dump(item)}' for key, item in fields.items()) + "\n}\n"
