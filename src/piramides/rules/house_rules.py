"""The rulings that a table may switch."""

from dataclasses import dataclass
from typing import Literal

from piramides.rules.errors import SetupError

Claim = Literal["formed", "standing"]
Lock = Literal["pieces", "unit"]
Start = Literal["nests", "loose"]

CHOICES: dict[str, tuple[object, ...]] = {
    "claim": ("formed", "standing"),
    "lock": ("pieces", "unit"),
    "four_colours": (True, False),
    "goals": (1, 2, 3, 4, 5),
    "start": ("nests", "loose"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    """House rules. The defaults are the full game."""

    claim: Claim = "formed"
    """Whether you must form a figure yourself, or it need only stand after your move."""

    lock: Lock = "pieces"
    """Whether each pyramid just moved is locked, or only that exact pyramid or trio."""

    four_colours: bool = True
    """Whether cards of four different colours win."""

    goals: int = 5
    """How many cards win, whatever their colours."""

    start: Start = "nests"
    """Whether the pyramids begin in five nests, or each alone on the table."""

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            value = getattr(self, option)
            # The type matters too, because True == 1.
            if value not in choices or type(value) is not type(choices[0]):
                raise SetupError("bad_house_rule", option=option, value=value, choices=choices)
