"""Measure how the time to print grows with the size of the deck."""

import time

from piramides import STANDARD_DECK, decks
from piramides.art.sheets.booklet import booklet
from piramides.art.sheets.edition import Edition
from piramides.rules import Deck


def seconds_to_print(deck: Deck) -> float:
    start = time.process_time()
    booklet(Edition(deck))
    return time.process_time() - start


def main() -> None:
    standard, large = (
        min(map(seconds_to_print, [deck] * 3)) for deck in (STANDARD_DECK, decks.generate(200, 0))
    )
    print(
        f"30 cards {standard:.2f} s, 200 cards {large:.2f} s ({large / standard:.1f}x). Target: 10x"
    )


if __name__ == "__main__":
    main()
