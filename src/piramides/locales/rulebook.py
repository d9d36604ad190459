"""The outline of the rulebook, shared by the terminal, the page and print."""

from piramides.locales.words import Words
from piramides.rules import Rules

SECTIONS = ("setup", "move", "lock", "exchange", "goal", "end")
"""The rulebook's sections, in order.

The catalogues give each a `title`, what the original rules say (`source`), and our `ruling` where
they are silent.
"""


def house_rules(rules: Rules, words: Words) -> list[str]:
    """Return a sentence for each way in which these rules differ from the full game."""
    usual = Rules()
    return [
        words(f"rules.house.{option}", count=rules.goals)
        for option in ("claim", "lock", "four_colours", "goals", "start")
        if getattr(rules, option) != getattr(usual, option)
    ]
