"""The outline of the rules, as every edition of them is laid out."""

from piramides.locales.words import Words
from piramides.rules import Rules

SECTIONS = ("setup", "move", "lock", "exchange", "goal", "end")
"""Each has a `title`, what the `source` says, and our `ruling` where it is silent."""


def house_rules(rules: Rules, words: Words) -> list[str]:
    """A sentence for each way in which these rules differ from the full game."""
    usual = Rules()
    return [
        words(f"rules.house.{option}", count=rules.goals)
        for option in ("claim", "lock", "four_colours", "goals")
        if getattr(rules, option) != getattr(usual, option)
    ]
