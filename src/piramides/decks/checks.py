"""Warnings about a valid deck that is probably not what its designer meant."""

from collections import Counter
from collections.abc import Iterator

from piramides.rules import Deck, GameError, Reason, Rules
from piramides.rules.deck import standard_twin
from piramides.rules.ending import races

_MOST_CARDS_WITH_ONE_FIGURE = 2


def warnings(deck: Deck, rules: Rules) -> list[GameError]:
    """Warn of endings that cannot be reached, much repeated figures and misleading pictures."""
    return [*_unreachable_endings(deck, rules), *_repeated_figure(deck), *_renamed_cards(deck)]


def picture_warnings(deck: Deck) -> list[GameError]:
    """Warn only of renamed cards that keep a standard picture, which no house rule affects."""
    return [warning for warning in _renamed_cards(deck) if warning.code == "old_pictures"]


def _repeated_figure(deck: Deck) -> Iterator[GameError]:
    [(figure, count)] = Counter(card.figure for card in deck).most_common(1)
    if count > _MOST_CARDS_WITH_ONE_FIGURE:
        first = next(card for card in deck if card.figure == figure)
        yield GameError("repeated_figure", count=count, card=first)


def _renamed_cards(deck: Deck) -> Iterator[GameError]:
    renamed, half_renamed = [], []
    for card in deck:
        if twin := standard_twin(card):
            old = ("", twin.name_es.casefold(), twin.name_en.casefold())
            if not card.picture:
                renamed += [
                    name for name in (card.name_en, card.name_es) if name.casefold() not in old
                ][:1]
            if len({name.casefold() in old for name in (card.name_en, card.name_es) if name}) > 1:
                half_renamed.append(twin)
    if renamed:
        yield GameError("old_pictures", count=len(renamed), names=renamed)
    if half_renamed:
        yield GameError("half_renamed", cards=half_renamed)


def _unreachable_endings(deck: Deck, rules: Rules) -> list[GameError]:
    counts = sorted(Counter(card.frame for card in deck).values(), reverse=True)
    # To win by total, a seat must not first win with three alike or with four different frames.
    most_without_another_win = sum(
        min(2, count) for count in counts[: 3 if rules.four_colours else None]
    )
    reachable = {
        Reason.SAME_COLOUR: counts[0],
        Reason.DIFFERENT_COLOURS: len(counts),
        Reason.TOTAL: most_without_another_win,
    }
    return [
        GameError(f"unreachable_{race.reason}", count=race.need)
        for race in races((), rules)
        if reachable[race.reason] < race.need
    ]
