"""The JSON shapes of cards, house rules and players, for records and for the HTTP API."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from piramides.formats.files import FormatError
from piramides.formats.player import Player
from piramides.rules import Card, Deck, GameError, Rules

_EXPECTED_TYPES = {
    "string_type": "text",
    "string_unicode": "text",
    "int_type": "whole_number",
    "int_parsing": "whole_number",
    "float_type": "number",
    "bool_type": "yes_or_no",
    "list_type": "list",
    "model_type": "object",
    "model_attributes_type": "object",
    "dict_type": "object",
}


class StrictModel(BaseModel):
    """The base of the JSON models. It is strict, so "1" is not accepted as a number."""

    model_config = ConfigDict(strict=True)


class CardNames(StrictModel):
    es: str = ""
    en: str = ""


class CardJson(StrictModel):
    id: str
    frame: str
    figure: list[str]
    name: str | CardNames = ""

    @classmethod
    def of(cls, card: Card) -> Self:
        names = CardNames(es=card.name_es, en=card.name_en)
        return cls(
            id=card.id,
            frame=card.frame.value,
            figure=[piece.value for piece in card.figure],
            name=card.name_en if card.name_es == card.name_en else names,
        )

    def card(self) -> Card:
        names = (self.name,) * 2 if isinstance(self.name, str) else (self.name.es, self.name.en)
        return Card.new(self.id, self.frame, self.figure, *names)


class RulesJson(StrictModel):
    # A misspelt rule must not quietly give a different game.
    model_config = ConfigDict(extra="forbid")

    claim: Literal["formed", "standing"] = "formed"
    lock: Literal["pieces", "unit"] = "pieces"
    four_colours: bool = True
    goals: int = 5
    start: Literal["nests", "loose"] = "nests"

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(**asdict(rules))

    def rules(self) -> Rules:
        return Rules(**self.model_dump())


class PlayerJson(StrictModel):
    kind: Literal["human", "bot"] = "human"
    name: str = ""
    level: str | None = None
    playouts: int | None = None
    seconds: float | None = None

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(kind="bot" if player.is_bot else "human", **asdict(player))

    def player(self) -> Player:
        if self.kind == "human":
            return Player(self.name)
        return Player(self.name, self.level or "normal", self.playouts, self.seconds)


def deck_from_json(cards: Iterable[CardJson]) -> Deck:
    """Build a deck from JSON cards. A `FormatError` names the card at fault."""
    read = []
    for index, card in enumerate(cards):
        with in_field(f"deck[{index}]"):
            read.append(card.card())
    with in_field("deck"):
        return Deck(read)


@contextmanager
def in_field(field: str) -> Iterator[None]:
    """Re-raise a `GameError` from the block as a `FormatError` that names the field."""
    try:
        yield
    except GameError as error:
        raise FormatError("in_field", field=field, cause=error) from error


def validation_error(location: Sequence[int | str], fault: Mapping[str, Any]) -> FormatError:
    """Convert a pydantic validation error to a `FormatError`, which can be translated."""
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    field = field.removeprefix(".").removesuffix(".str")
    if fault["type"] == "missing":
        return FormatError("field_missing", field=field)
    if fault["type"] == "extra_forbidden":
        return FormatError("field_unknown", field=field)
    if fault["type"] == "literal_error":
        choices = fault["ctx"]["expected"].replace(" or ", ", ").split(", ")
        return FormatError("field_choice", field=field, choices=choices)
    if expected := _EXPECTED_TYPES.get(fault["type"]):
        return FormatError(f"field_not_{expected}", field=field)
    return FormatError("field_invalid", field=field)
