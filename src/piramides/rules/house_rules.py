"""The rulings that a table may switch.

The fields of `Rules` are their only description. The flags, the JSON, the page's forms and the
rulebook are all made from it, through `HOUSE_RULES`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal, cast, get_args

from piramides.rules.errors import SetupError

Claim = Literal["formed", "standing"]
Lock = Literal["pieces", "unit"]
Start = Literal["nests", "loose"]
Value = str | bool | int | None

MAX_ROUNDS = 200


@dataclass(frozen=True, slots=True)
class HouseRule:
    """What a field of `Rules` may be, and where it counts."""

    name: str
    annotation: Any
    default: Value
    values: tuple[Value, ...]
    in_cards_only: bool
    """Whether it has an effect when only the cards are played."""

    always_recorded: bool
    """Whether a record states even its default. Only the rules of the first release do, since a
    release refuses a record that names a rule which it lacks."""

    @property
    def others(self) -> list[Value]:
        """The values that change the game."""
        return [value for value in self.values if value != self.default]


def _rule(
    default: Value,
    values: Iterable[Value],
    *,
    in_cards_only: bool = False,
    always_recorded: bool = False,
) -> Any:
    return field(
        default=default,
        metadata={
            "values": tuple(values),
            "in_cards_only": in_cards_only,
            "always_recorded": always_recorded,
        },
    )


@dataclass(frozen=True, slots=True)
class Rules:
    """House rules. The defaults are the full game."""

    claim: Claim = _rule("formed", get_args(Claim), always_recorded=True)
    """Whether you must form a figure yourself, or it need only stand after your move."""

    lock: Lock = _rule("pieces", get_args(Lock), always_recorded=True)
    """Whether each pyramid just moved is locked, or only that exact pyramid or trio."""

    four_colours: bool = _rule(True, (True, False), in_cards_only=True, always_recorded=True)
    """Whether cards of four different colours win."""

    goals: int = _rule(5, range(1, 6), in_cards_only=True, always_recorded=True)
    """How many cards win, whatever their colours."""

    start: Start = _rule("nests", get_args(Start))
    """Whether the pyramids begin in five nests, or each alone on the table."""

    rounds: int | None = _rule(None, (None, *range(1, MAX_ROUNDS + 1)))
    """After how many turns each the seat with the most shown cards wins."""

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            value = getattr(self, name)
            # The type matters too, because True == 1.
            if any(type(value) is type(one) and value == one for one in rule.values):
                continue
            if name == "rounds":  # It has too many values to list.
                raise SetupError("bad_rounds", value=value, most=MAX_ROUNDS)
            raise SetupError("bad_house_rule", option=name, value=value, choices=rule.values)


HOUSE_RULES = {
    one.name: HouseRule(one.name, one.type, cast(Value, one.default), **one.metadata)
    for one in fields(Rules)
}
