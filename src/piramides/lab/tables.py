"""Laying the findings out as tables of text, for both the terminal and the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from piramides.lab.findings import Json
from piramides.lab.verdicts import TYPICAL_GAP
from piramides.locales import Words, printable, rulebook
from piramides.rules import Rules


@dataclass(frozen=True, slots=True)
class Section:
    """One titled table. Its `key` tells the report which chart to draw beside it."""

    key: str
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def variants(results: Json) -> list[Json]:
    """Return the findings of each variant: one, or two in a comparison."""
    return [results, results["versus"]] if "versus" in results else [results]


def introduction(results: Json, words: Words) -> list[str]:
    """Write the opening lines: the games played, and each variant's deck and rules."""
    lines = [words("lab.summary", count=results["games"], seed=results["seed"])]
    lines += [words("lab.interrupted")] * results["interrupted"]
    for letter, variant in zip("AB", variants(results), strict=False):
        deck = (
            words("lab.deck", file=variant["deck"])
            if variant["deck"]
            else words("lab.standard_deck")
        )
        rules = rulebook.house_rules(Rules(**variant["rules"]), words) or [words("lab.usual_rules")]
        lines.append(" ".join([f"{letter}:"] * ("versus" in results) + [deck, *rules]))
    if "versus" in results:
        extra = results["versus"]["extra_turns"]
        low, high = (f"{end:+.1f}" for end in extra["interval"])
        lines.append(words("lab.extra_turns", mean=f"{extra['mean']:+.1f}", low=low, high=high))
    return lines


def shares(variant: Json, words: Words) -> dict[str, dict[str, Json]]:
    """Return a variant's proportions of wins and endings, by section key and then row label."""
    endings = {words(f"lab.ending.{name}"): one for name, one in variant["endings"].items()}
    return {
        "bots": {
            f"{n}. {printable(bot['name'])}": bot["wins"]
            for n, bot in enumerate(variant["bots"], 1)
        },
        "seats": {
            words("lab.seat", number=n): seat["wins"] for n, seat in enumerate(variant["seats"], 1)
        },
        "endings": endings | {words("lab.ending.unfinished"): variant["unfinished"]},
    }


def sections(results: Json, words: Words) -> list[Section]:
    compared = variants(results)

    def side_by_side(
        key: str, heading: str, columns: Sequence[Json], text: Callable[..., str]
    ) -> Section:
        headings = [f"{letter}: {heading}" for letter in "AB"] if len(compared) > 1 else [heading]
        rows = [[label, *(text(column[label]) for column in columns)] for label in columns[0]]
        return Section(key, words(f"lab.title.{key}"), ["", *headings], rows)

    labelled = [shares(variant, words) for variant in compared]
    all_sections = [
        side_by_side(key, words("lab.share"), [one[key] for one in labelled], _format_share)
        for key in labelled[0]
    ]
    names = ("min", "p10", "median", "mean", "p90", "max")
    lengths = [
        {words(f"lab.turns.{name}"): one["turns"][name] for name in names} for one in compared
    ]
    all_sections.append(side_by_side("turns", words("lab.turns.heading"), lengths, str))
    for letter, variant in zip("AB", compared, strict=False):
        title = f"{letter}: " * (len(compared) > 1) + words("lab.title.cards")
        all_sections.append(_cards_section(f"cards-{letter}", title, variant, words))
    return all_sections


def cards_by_ease(variant: Json, words: Words) -> list[tuple[str, Json]]:
    """List each card's name and findings, with the highest rate first."""
    cards = sorted(variant["cards"], key=lambda card: -card["rate"])
    return [(printable(card["name"][words.language]), card) for card in cards]


def _cards_section(key: str, title: str, variant: Json, words: Words) -> Section:
    cards, counts = cards_by_ease(variant, words), ("drawn", "exchanged")
    headings = [words(f"lab.card.{name}") for name in (*counts, "rate", "verdict")]
    rows = [
        [name, *(str(card[one]) for one in counts), _format_share(card, 0), _verdict(card, words)]
        for name, card in cards
    ]
    notes = [words("lab.cards.rate", rate=f"{variant['usual_card_rate']:.0%}", count=len(cards))]
    for verdict in ("easy", "hard"):
        if names := [name for name, card in cards if card["verdict"] == verdict]:
            notes.append(words(f"lab.cards.{verdict}", names=names))
    if len(notes) == 1:
        notes.append(words("lab.cards.none"))
    if any(card["verdict"] == "typical" for _, card in cards):
        notes.append(words("lab.cards.typical", points=round(100 * TYPICAL_GAP)))
    if any(card["games_to_tell"] for _, card in cards):
        notes.append(words("lab.cards.unclear"))
    return Section(key, title, ["", *headings], rows, " ".join(notes))


def _verdict(card: Json, words: Words) -> str:
    if games := card["games_to_tell"]:
        return words("lab.verdict.games", games=games)
    return words(f"lab.verdict.{card['verdict']}")


def _format_share(share: Json, decimals: int = 1) -> str:
    low, high = (f"{100 * end:.{decimals}f}" for end in share["interval"])
    return f"{share['rate']:.{decimals}%} ({low}–{high})"
