"""The outline of the rulebook, shared by the terminal, the page and print."""

from dataclasses import dataclass
from typing import Literal

from piramides.locales.words import Words
from piramides.rules import Rules
from piramides.rules.house_rules import HOUSE_RULES, Value

Kind = Literal["picture", "source", "ruling", "house"]

_LABELS = {"ruling": "rules.our_ruling", "house": "rules.house_rule"}


@dataclass(frozen=True, slots=True)
class Part:
    """A picture or a paragraph, and the games that it is true of.

    A paragraph is what the original rules say (`source`), our `ruling` where they are silent, or
    a `house` rule.
    """

    kind: Kind
    name: str
    """The name of an illustration, or the key of a message under `rules.`."""

    when: dict[str, list[Value]]
    """The values that each of these house rules must have."""

    usual: bool
    """Whether it is true of a game with no house rules."""

    def sentence(self, rules: Rules, words: Words) -> str:
        """Word a paragraph. In that of a house rule, `count` is the rule's value."""
        count = getattr(rules, self.name.removeprefix("house.")) if self.kind == "house" else None
        return words(f"rules.{self.name}", count=count)

    def text(self, rules: Rules, words: Words) -> str:
        """Word a paragraph, after a label if it is not from the original rules."""
        text = self.sentence(rules, words)
        return f"{words(_LABELS[self.kind])}: {text}" if self.kind in _LABELS else text


@dataclass(frozen=True, slots=True)
class Section:
    """A section of the rules, whose heading is the message `rules.<name>.title`."""

    name: str
    parts: list[Part]

    @property
    def pictures(self) -> list[str]:
        return [part.name for part in self.parts if part.kind == "picture"]

    @property
    def paragraphs(self) -> list[Part]:
        return [part for part in self.parts if part.kind != "picture"]


def _holds(when: dict[str, list[Value]], rules: Rules) -> bool:
    return all(getattr(rules, option) in values for option, values in when.items())


def _part(kind: Kind, name: str, **when: list[Value]) -> Part:
    return Part(kind, name, when, usual=_holds(when, Rules()))


def _house(rule: str, **when: list[Value]) -> Part:
    """Make the paragraph that says how a house rule changes the game."""
    return _part("house", f"house.{rule}", **when, **{rule: HOUSE_RULES[rule].others})


_PLACED = ("start", "lock", "claim", "four_colours")
"""The house rules that have a place of their own below. Any other closes the last section."""

OUTLINE = (
    Section(
        "setup",
        [
            _part("picture", "nests", start=["nests"]),
            _part("picture", "loose", start=["loose"]),
            _part("source", "setup.nests", start=["nests"]),
            _house("start"),
            _part("source", "setup.source"),
            _part("ruling", "setup.ruling"),
        ],
    ),
    Section(
        "move",
        [
            _part("picture", "move"),
            _part("source", "move.source"),
            _part("picture", "trio"),
            _part("source", "move.trio"),
            _part("ruling", "move.ruling"),
        ],
    ),
    Section(
        "lock",
        [
            _part("picture", "lock"),
            _part("source", "lock.source"),
            _part("ruling", "lock.ruling", lock=["pieces"]),
            _house("lock"),
            _part("ruling", "lock.ruling_unit", lock=["unit"]),
        ],
    ),
    Section(
        "exchange",
        [
            _part("picture", "exchange"),
            _part("source", "exchange.source"),
            _part("ruling", "exchange.ruling"),
        ],
    ),
    Section(
        "goal",
        [
            _part("picture", "goal"),
            _part("source", "goal.source", claim=["formed"]),
            _house("claim"),
            _part("source", "goal.source_standing", claim=["standing"]),
            _part("picture", "goal-inside"),
            _part("source", "goal.inside"),
            _part("ruling", "goal.ruling", claim=["formed"]),
            _part("ruling", "goal.ruling_standing", claim=["standing"]),
        ],
    ),
    # In a shorter game, any ending that takes as many cards as the total adds nothing to it.
    Section(
        "end",
        [
            _part("picture", "end", goals=[5], four_colours=[True]),
            _part("picture", "end-5", goals=[5], four_colours=[False]),
            *(_part("picture", f"end-{count}", goals=[count]) for count in range(1, 5)),
            _part("source", "end.source", goals=[5]),
            _part("source", "end.alike", goals=[4]),
            _part("ruling", "end.ruling", goals=[5], four_colours=[True]),
            _house("four_colours", goals=[5]),
            *(_house(rule) for rule in HOUSE_RULES if rule not in _PLACED),
        ],
    ),
)
"""Every section in order, with the parts of every variant of the game."""


def in_force(rules: Rules) -> list[Section]:
    """Return the sections with only the parts that are true under these rules."""
    return [
        Section(section.name, [part for part in section.parts if _holds(part.when, rules)])
        for section in OUTLINE
    ]


def house_rules(rules: Rules, words: Words) -> list[str]:
    """Return a sentence for each way in which these rules differ from the full game."""
    return [
        part.sentence(rules, words)
        for section in in_force(rules)
        for part in section.parts
        if part.kind == "house"
    ]
