"""Making a balanced deck."""

import math
import random
from collections import Counter
from itertools import permutations
from operator import mul

from piramides.locales import Words
from piramides.rules import Card, Colour, Deck, Piece, Tower
from piramides.rules.deck import check_deck_size

_FIGURES: list[Tower] = [
    (a, b, c) for a, b, c in permutations(Piece, 3) if a.size >= b.size >= c.size
]
# The cost of each of a figure's `_traits`, for every other card in the deck that has that trait.
_EVEN_USE_FIRST = (1000, 1000, 1000, 100, 100, 1)
_FEW_SHARED_JOINS_FIRST = (100, 100, 100, 250, 250, 1)
_FIGURES_TO_TRY = 600


def generate(size: int, seed: int | None = None) -> Deck:
    """Generate a balanced deck of that many cards.

    Frames differ by at most one card, pyramids by at most one use, and no figure repeats.
    """
    check_deck_size(size)
    rng = random.Random(seed)
    by_total_size = sorted(
        _choose_figures(size, rng), key=lambda figure: sum(p.size for p in figure)
    )
    colours = rng.sample(list(Colour), len(Colour))
    snake_order = colours + colours[::-1]  # So that no frame gets all the larger figures.
    framed = [(snake_order[n % len(snake_order)], figure) for n, figure in enumerate(by_total_size)]
    framed.sort(key=lambda pair: list(Colour).index(pair[0]))
    spanish, english = Words("es"), Words("en")
    return Deck(
        Card(
            f"card-{n}",
            frame,
            figure,
            spanish("name.card", number=n),
            english("name.card", number=n),
        )
        for n, (frame, figure) in enumerate(framed, start=1)
    )


def _choose_figures(size: int, rng: random.Random) -> list[Tower]:
    """Choose figures by local search: replace each with the one whose traits are least used."""
    traits = {figure: _traits(figure) for figure in _FIGURES}
    chosen = rng.sample(_FIGURES, size)
    used = Counter(trait for figure in chosen for trait in traits[figure])

    def improve(weights: tuple[int, ...]) -> None:
        def overuse(figure: Tower) -> int:
            return sum(map(mul, weights, map(used.__getitem__, traits[figure])))

        for place, old in enumerate(chosen):
            used.subtract(traits[old])
            others = set(chosen) - {old}
            free = [figure for figure in _FIGURES if figure not in others]
            chosen[place] = min(rng.sample(free, len(free)), key=overuse)
            used.update(traits[chosen[place]])

    # Either weighting alone sticks in a local minimum, so alternate them and keep the best deck.
    best, fewest_shared = chosen, math.inf
    for _ in range(max(1, _FIGURES_TO_TRY // (2 * size))):
        improve(_FEW_SHARED_JOINS_FIRST)
        improve(_EVEN_USE_FIRST)
        while max(uses := [used[piece] for piece in Piece]) - min(uses) > 1:
            improve(_EVEN_USE_FIRST)
        if (
            shared := sum(used[join] - 1 for one in chosen for join in traits[one][3:5])
        ) < fewest_shared:
            best, fewest_shared = chosen.copy(), shared
    return best


def _traits(figure: Tower) -> tuple[str, ...]:
    """List what figures can share: three pyramids, two joins and the pattern of sizes."""
    bottom, middle, top = figure
    return *figure, bottom + middle, middle + top, f"{bottom.size}{middle.size}{top.size}"
