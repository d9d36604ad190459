"""The JSON shapes of cards, house rules and players, for records and for the HTTP API."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model, field_validator

from piramides.formats.files import FormatError
from piramides.formats.player import Player
from piramides.rules import Card, Deck, GameError, Rules
from piramides.rules.card import CARD_ID
from piramides.rules.deck import MAX_CARDS, MAX_PLAYERS, MIN_PLAYERS
from piramides.rules.house_rules import HOUSE_RULES, Value

MAX_TEXT_LENGTH = 1000
MAX_JSON_VALUES = 5000
"""About twice as many as the largest deck has."""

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
    """The base of the JSON models. It is strict, so "1" is not accepted as a number.

    Each validator is built on first use, since most are never needed in a browser.
    """

    model_config = ConfigDict(strict=True, str_max_length=MAX_TEXT_LENGTH, defer_build=True)


class CardNames(StrictModel):
    es: str = ""
    en: str = ""


class CardJson(StrictModel):
    id: str
    frame: str
    figure: list[str] = Field(max_length=3)
    name: str | CardNames = ""
    picture: str = Field("", exclude_if=lambda text: not text)

    @field_validator("picture", mode="before")
    @classmethod
    def _only_an_id(cls, picture: object) -> str:
        """Drop anything but a picture's id, so that the name of a user's file is not passed on."""
        return picture if isinstance(picture, str) and CARD_ID.fullmatch(picture) else ""

    @classmethod
    def of(cls, card: Card) -> Self:
        names = CardNames(es=card.name_es, en=card.name_en)
        return cls(
            id=card.id,
            frame=card.frame.value,
            figure=[piece.value for piece in card.figure],
            name=card.name_en if card.name_es == card.name_en else names,
            picture=card.picture,
        )

    def card(self) -> Card:
        names = (self.name,) * 2 if isinstance(self.name, str) else (self.name.es, self.name.en)
        return Card.new(self.id, self.frame, self.figure, *names, self.picture)


DeckJson = Annotated[list[CardJson], Field(max_length=MAX_CARDS, fail_fast=True)]


_RULE_FIELDS: dict[str, Any] = {
    # A rule that is off is not written, so an earlier release can still read a usual room.
    name: (rule.annotation, Field(rule.default, exclude_if=lambda value: value is None))
    for name, rule in HOUSE_RULES.items()
}


class RulesJson(create_model("RuleFields", __base__=StrictModel, **_RULE_FIELDS)):  # type: ignore[misc]
    # A misspelt rule must not quietly give a different game.
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(**asdict(rules))

    def rules(self) -> Rules:
        return Rules(**self.model_dump())

    def recorded(self) -> dict[str, Value]:
        """Return the rules that a record states."""
        return {
            name: value
            for name, value in self
            if HOUSE_RULES[name].always_recorded or value != HOUSE_RULES[name].default
        }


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


def has_too_many_values(json_text: bytes, limit: int = MAX_JSON_VALUES) -> bool:
    """Whether JSON may hold more values than this. Parsed, each can take 30 times its size.

    It counts the marks that start a value, even inside strings, which is far quicker than parsing.
    """
    return sum(map(json_text.count, (b",", b"[", b"{"))) > limit


def first_fault(error: ValidationError) -> GameError:
    """Convert the first of pydantic's errors to one of ours, which can be translated."""
    fault = error.errors(include_url=False, include_input=False)[0]
    if not fault["loc"]:
        return GameError("body_not_json")
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    field = field.removeprefix(".").removesuffix(".str").removesuffix(".constrained-str")
    if fault["type"] == "too_long":
        return _too_many(field, fault["ctx"]["actual_length"], fault["ctx"]["max_length"])
    if fault["type"] == "string_too_long":
        return FormatError("field_too_long", field=field)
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


def _too_many(field: str, count: int, limit: int) -> GameError:
    """Return the error that the rules would raise for a list this long."""
    if field in ("seats", "players"):
        cause = GameError("player_count", count=count, least=MIN_PLAYERS, most=MAX_PLAYERS)
    elif field in ("deck", "order"):
        cause = GameError("too_many_cards", count=count, limit=limit)
    elif field.endswith("figure"):
        cause = GameError("figure_not_three", count=count)
    else:
        return FormatError("field_too_long", field=field)
    return cause if field == "seats" else FormatError("in_field", field=field, cause=cause)
